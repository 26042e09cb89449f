"""This package follows findings, claims and questions from one sitting to the next."""

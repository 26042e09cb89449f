"""This package implements `councild.platform` for Windows, through pywin32."""

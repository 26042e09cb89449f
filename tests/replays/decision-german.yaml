# The project, the files and the answers are all model-written.
outcome: Choose PostgreSQL
files:
  .council/s/CONTEXT.md: |
    Redis oder PostgreSQL? Es geht um Sitzungen für einen Shop mit 2.000 Nutzern am Tag; PostgreSQL betreiben wir schon.
answers:
  frame:
    chair:
    - |
      {
        "restated": "Sollen die Sitzungen eines Shops mit 2.000 Nutzern am Tag in Redis oder in PostgreSQL gespeichert werden, wenn PostgreSQL bereits betrieben wird?",
        "answer_kind": "choice",
        "candidates": ["Redis", "PostgreSQL"],
        "specialists": [
          {"name": "database", "role": "Betrachtet Zugriffsmuster, Last, Latenz und Dauerhaftigkeit der Sitzungsdaten in beiden Systemen."},
          {"name": "operations", "role": "Betrachtet Betriebsaufwand, Verfügbarkeit, Überwachung und Kosten beider Optionen."},
          {"name": "backend", "role": "Betrachtet die Einbindung in den Shop: Framework-Unterstützung, Warenkorb, parallele Anfragen sowie Ablauf und Widerruf von Sitzungen."}
        ]
      }
  opinion:
    operations engineer:
    - |
      {
        "summary": "PostgreSQL. Bei 2.000 Nutzern am Tag ist die Sitzungslast gering, und Redis wäre ein weiterer Dienst, der gepflegt werden muss und den Shop lahmlegen kann.",
        "analysis": "Überschlagen: Bei angenommenen 50 Anfragen je Nutzer sind es 100.000 Sitzungszugriffe am Tag, also gut einer pro Sekunde. Selbst eine fünfzigfache Spitze ergibt nur rund 60 pro Sekunde. Solche Zugriffe über den Primärschlüssel bewältigt auch eine kleine, gesunde PostgreSQL-Instanz. Den Geschwindigkeitsvorteil von Redis würden Kunden kaum bemerken.\n\nEntscheidend ist die Verfügbarkeit. Liegen die Bestellungen in PostgreSQL, steht der Shop bei einem Datenbankausfall ohnehin. Redis ändert daran nichts, bringt aber eine zweite Ausfallursache für Anmeldung und Warenkorb. Dazu kommen Updates, Zugriffsschutz, Alarme sowie Entscheidungen über Persistenz, Speichergrenze und Failover. Falsch eingestellt verliert Redis Sitzungen beim Neustart oder verdrängt sie bei vollem Speicher. Ein verwalteter Dienst nimmt einen Teil der Arbeit ab, kostet aber laufend Geld.\n\nMit PostgreSQL sucht die Bereitschaft in einem System, das sie kennt. Neu sind nur eine Tabelle, ein Aufräumjob und wenige Messwerte. Ein späterer Wechsel bleibt günstig: Meist genügt es, das Sitzungs-Backend umzustellen. Ohne Übernahme der Daten gehen dabei allerdings Anmeldungen und sitzungsgebundene Warenkörbe verloren.",
        "choice": "PostgreSQL",
        "scores": {"Redis": 2, "PostgreSQL": 5},
        "conditions": [
          "Die vorhandene Instanz hat zur Spitzenzeit Reserven bei CPU, I/O und Verbindungen.",
          "Die Shop-Software kann Sitzungen ohne größeren Eigenbau in PostgreSQL speichern."
        ],
        "assumptions": [
          "Der Shop hängt bereits von PostgreSQL ab, und die Datenbank wird überwacht und gesichert.",
          "Redis wird bisher nicht betrieben.",
          "Sitzungen sind wenige Kilobyte groß. Die Lastzahlen sind geschätzt, nicht gemessen."
        ],
        "risks": [
          "Fällt der Aufräumjob unbemerkt aus oder erzeugen Bots massenhaft Sitzungen, wächst die Tabelle und belastet die Bestelldatenbank.",
          "Sperrt das Framework die Sitzung für die ganze Anfrage, können parallele Anfragen warten und den Verbindungspool füllen.",
          "Eine Wiederherstellung aus dem Backup kann bereits widerrufene Sitzungen wieder gültig machen."
        ],
        "recommendations": [
          "Das Datenbank-Backend des Frameworks verwenden, mit der Sitzungskennung als Primärschlüssel und einer Ablaufzeit, die beim Lesen geprüft wird.",
          "Eine normale Tabelle anlegen. UNLOGGED-Tabellen werden nach einem Absturz geleert und nicht auf den Standby repliziert.",
          "Abgelaufene Sitzungen stündlich in kleinen Portionen löschen und Autovacuum eingeschaltet lassen.",
          "Sitzungen erst bei Bedarf anlegen und die Ablaufzeit höchstens alle paar Minuten verlängern.",
          "Die Bereitschaft alarmieren, wenn ein automatischer Test von Anmeldung und Warenkorb wiederholt scheitert. Für Tabellenwachstum, über 80 % Poolauslastung oder einen seit 24 Stunden ausgebliebenen Aufräumlauf genügt eine Warnung am Tag.",
          "Falls schon Sitzungen existieren: zu einer ruhigen Zeit per Konfiguration umstellen, Warenkörbe bei Bedarf übernehmen und den alten Speicher eine Woche als Rückweg behalten. Vor einem Zurückschalten dessen veraltete Sitzungen verwerfen.",
          "Im Notfallhandbuch festhalten, dass die Sitzungstabelle nach einer Wiederherstellung geleert wird."
        ],
        "verification": [
          "In der Testumgebung 100 Anfragen pro Sekunde erzeugen. Richtwert: 95 % der Sitzungszugriffe unter 10 ms, ohne dass der Bestellabschluss langsamer wird.",
          "Dort PostgreSQL neu starten: Die Anwendung muss sich selbst wieder verbinden, Anmeldung und Warenkorb müssen erhalten bleiben.",
          "Nach Ablauf der maximalen Sitzungsdauer prüfen, ob sich die Tabellengröße stabilisiert und der Aufräumjob läuft."
        ],
        "evidence": [
          "Angaben aus der Anfrage: 2.000 Nutzer am Tag, PostgreSQL bereits in Betrieb."
        ],
        "would_change": [
          "Sitzungszugriffe bremsen Bestellungen messbar, obwohl unnötige Schreibzugriffe beseitigt sind.",
          "Redis wird aus anderen Gründen ohnehin ausfallsicher und überwacht betrieben.",
          "Die Shop-Software unterstützt von beiden Optionen nur Redis."
        ],
        "open_questions": [
          "Welche Shop-Software läuft, und liegt der Warenkorb in der Sitzung?",
          "Wie hoch sind die Spitzen bei Aktionen und durch Bots?",
          "Gibt es einen Standby, und wann wurde die Wiederherstellung zuletzt geprobt?"
        ],
        "confidence": "high",
        "confidence_reason": "Die Empfehlung hält auch bei deutlich höherer Last als geschätzt. Die Auslastung der Datenbank und die Shop-Software kenne ich allerdings nicht."
      }
    database engineer:
    - |
      {
        "summary": "PostgreSQL. Bei 2.000 Nutzern am Tag ist die Sitzungslast gering, und Redis wäre ein zusätzlich zu betreibendes System ohne spürbaren Vorteil.",
        "analysis": "Last: Bei angenommenen 50 Anfragen je Nutzer entstehen 100.000 Sitzungszugriffe am Tag, also etwa 1,2 pro Sekunde und selbst bei einer 50-fachen Spitze nur rund 60. Mit einer neuen Sitzung je Nutzer und Tag, 30 Tagen Aufbewahrung und 2 KB je Sitzung sind es 60.000 Zeilen oder etwa 120 MB Nutzdaten. Ein Zugriff über den Primärschlüssel dauert bei bestehender Verbindung im lokalen Netz typischerweise um eine Millisekunde. Den Vorsprung von Redis bemerkt dabei kein Kunde.\n\nDauerhaftigkeit: Anmeldung und Warenkorb sollen einen Absturz überstehen, und eine Abmeldung muss gültig bleiben. PostgreSQL behält mit den Standardeinstellungen bestätigte Schreibvorgänge auch nach einem Absturz. Redis verliert mit reinen Snapshots alles seit dem letzten Snapshot, mit AOF und appendfsync everysec etwa die letzte Sekunde; je nach Speicherrichtlinie kann es außerdem gültige Sitzungen verdrängen. Ein Failover auf ein asynchrones Replikat kann in beiden Systemen die letzten Änderungen kosten.\n\nDer praktische Vorteil von Redis ist der automatische Ablauf per TTL. In PostgreSQL ersetzen ihn eine Ablaufprüfung beim Lesen und ein kleiner Löschjob.",
        "choice": "PostgreSQL",
        "scores": {"Redis": "2", "PostgreSQL": "5"},
        "conditions": ["Die vorhandene Instanz hat zu Spitzenzeiten noch Reserven bei CPU, I/O und Verbindungen."],
        "assumptions": ["Die Sitzungen sind wenige KB groß, und Redis wird noch nicht betrieben.", "Der Shop braucht PostgreSQL ohnehin, sodass keine neue Ausfallabhängigkeit entsteht."],
        "risks": [
          "Bots können weit mehr Sitzungen erzeugen als echte Nutzer; ohne Löschjob wächst die Tabelle unbegrenzt.",
          "Parallele Anfragen können sich Änderungen überschreiben, wenn jede die ganze Sitzung zurückschreibt. Das gilt auch für Redis.",
          "Das Einspielen eines Backups kann bereits widerrufene Sitzungen wieder gültig machen."
        ],
        "recommendations": [
          "Den Datenbank-Sitzungsspeicher des Frameworks mit Verbindungspool nutzen. Falls es keinen gibt: eine Tabelle mit token_hash als Primärschlüssel, optionaler user_id als indiziertem Fremdschlüssel, data jsonb und expires_at timestamptz NOT NULL anlegen.",
          "Eine normale Tabelle verwenden, keine UNLOGGED-Tabelle: Diese wird nach einem Absturz geleert und nicht repliziert.",
          "Beim Lesen immer expires_at > now() prüfen, vom Primärserver lesen und abgelaufene Zeilen stündlich löschen.",
          "Sitzungen erst bei Bedarf anlegen und die Ablaufzeit höchstens alle paar Minuten verlängern. Bestehende Sitzungen per UPDATE statt Upsert speichern, damit eine späte Anfrage keine Abmeldung rückgängig macht.",
          "Warenkörbe in eigenen Tabellen mit Constraints halten und nach einem Restore alle Sitzungen verwerfen."
        ],
        "verification": [
          "Lasttest mit 100.000 Sitzungen und 100 Anfragen pro Sekunde: Ziel sind unter 10 ms je Sitzungszugriff im 95. Perzentil bei unverändert schnellem Checkout. EXPLAIN ANALYZE sollte einen Index-Scan zeigen.",
          "PostgreSQL in der Testumgebung hart beenden: Anmeldungen und Warenkörbe bleiben erhalten, abgemeldete Sitzungen bleiben ungültig.",
          "Eine abgelaufene Sitzung wird auch bei angehaltenem Löschjob abgewiesen.",
          "Ein Backup probeweise einspielen und dabei das Verwerfen der Sitzungen prüfen."
        ],
        "would_change": ["Sitzungszugriffe bremsen trotz seltenerer Schreibvorgänge messbar die Bestellungen.", "Redis wird ohnehin zuverlässig betrieben, oder die Shop-Software unterstützt Sitzungen in PostgreSQL nicht."],
        "open_questions": ["Welche Shop-Software ist im Einsatz, und liegt der Warenkorb in der Sitzung?", "Gibt es Verkaufsaktionen mit extremen Spitzen?"],
        "confidence": "high",
        "confidence_reason": "Auch die zehnfache Last wäre für PostgreSQL üblicherweise unkritisch. Die Zahlen sind Überschläge aus der Anfrage und eigenen Annahmen; Code und Messwerte lagen nicht vor."
      }
    backend engineer:
    - |
      {
        "summary": "PostgreSQL. Für 2.000 Nutzer am Tag reicht die vorhandene Datenbank bei Weitem; Redis brächte einen weiteren Dienst, der bei jeder Anfrage ausfallen kann, ohne spürbaren Nutzen.",
        "analysis": "Eine Anfrage liest das Cookie, lädt die Sitzung über den Primärschlüssel, prüft den Ablauf und schreibt bei Bedarf zurück. Bei angenommenen 30 Anfragen je Nutzer sind das 60.000 am Tag, im Mittel 0,7 pro Sekunde und bei einer fünfzigfachen Spitze etwa 35. Das ist für PostgreSQL wenig. Django, Symfony, Laravel und Spring bieten fertige Datenbank-Sitzungsspeicher, für Rails und Express gibt es etablierte Pakete.\n\nWichtiger ist der Fehlerfall. Fällt PostgreSQL aus, kann der Shop vermutlich ohnehin nichts verkaufen. Mit Redis gäbe es eine zweite Ausfallursache, und je nach Konfiguration löschen Neustart oder Speicherverdrängung die Sitzungen. Liegt auch der Warenkorb in PostgreSQL, lassen sich Bestellung und Leeren des Korbs in einer Transaktion erledigen. Ein Absturz dazwischen hinterlässt dann keinen bereits bestellten, aber noch vollen Korb.\n\nParallele Anfragen löst keiner der beiden Speicher von selbst. Viele Frameworks schreiben die Sitzung als Ganzes zurück: Legen zwei Tabs gleichzeitig einen Artikel in den Korb, geht einer verloren. Ebenso kann eine langsame Anfrage eine abgemeldete Sitzung per Upsert wiederherstellen. Andere Frameworks sperren die Sitzung, sodass ein langsamer Zahlungsaufruf weitere Anfragen dieses Nutzers aufhält.\n\nRedis hat den Vorteil, abgelaufene Einträge selbst zu entfernen. In PostgreSQL braucht es dafür einen kleinen Aufräumjob. Der Widerruf aller Sitzungen eines Kunden ist dafür ein einzelnes DELETE, sofern die Tabelle eine Nutzer-ID führt. Euer Framework und euren Code kenne ich nicht.",
        "choice": "PostgreSQL",
        "scores": {"Redis": 3, "PostgreSQL": 5},
        "conditions": ["Die Datenbank hat auch zu Spitzenzeiten freie Verbindungen und etwas Leistungsreserve."],
        "assumptions": [
          "Bestellungen liegen in derselben PostgreSQL-Datenbank.",
          "Redis wird bisher nicht betrieben.",
          "Sitzungen sind wenige Kilobyte groß, und es gibt keine extremen Verkaufsspitzen."
        ],
        "risks": [
          "Bots blähen die Tabelle auf, wenn jeder Seitenaufruf eine Sitzung anlegt.",
          "Wird ein Datenbankfehler als fehlende Sitzung behandelt, verlieren Kunden unbemerkt Anmeldung und Warenkorbzuordnung.",
          "Das Einspielen eines Backups kann widerrufene Sitzungen wieder gültig machen; danach die Sitzungstabelle leeren."
        ],
        "recommendations": [
          "Den fertigen Sitzungsspeicher des Frameworks verwenden, mit einer normalen Tabelle auf dem Primärserver. Keine UNLOGGED-Tabelle, denn sie ist nach einem Absturz leer.",
          "Den Ablauf bei jedem Lesen prüfen und abgelaufene Zeilen täglich löschen. Sitzungen erst bei Bedarf anlegen, ihre Größe begrenzen und die Laufzeit höchstens alle paar Minuten verlängern.",
          "Den Warenkorb in eigenen Tabellen halten und Mengen atomar ändern. Den Bestellabschluss mit einem eindeutigen Idempotenzschlüssel gegen Doppelklicks und Wiederholungen sichern.",
          "Bei der Anmeldung die Sitzungs-ID erneuern, bei der Abmeldung die Zeile löschen und beim Passwortwechsel alle anderen Sitzungen widerrufen. Das Cookie mit Secure, HttpOnly und SameSite=Lax setzen.",
          "Kurze Timeouts für Verbindung, Abfrage und Sperren setzen. Bei einem Speicherfehler protokollieren, mit 503 antworten und das Cookie behalten. Während Zahlungsaufrufen keine Sitzungssperre halten."
        ],
        "verification": [
          "Zwei Artikel gleichzeitig hinzufügen: Beide liegen im Korb. Dieselbe Bestellung zweimal absenden: Es entsteht genau eine.",
          "Während einer langsamen Anfrage abmelden: Das alte Cookie bleibt auch nach deren Ende ungültig.",
          "Leere, überlange, unbekannte und abgelaufene Sitzungs-IDs führen weder zu einer Anmeldung noch zu einem Fehler 500.",
          "PostgreSQL in der Testumgebung neu starten: Anfragen scheitern schnell, danach sind Anmeldung und Korb noch da.",
          "Im Lasttest mit 50 Anfragen pro Sekunde bleiben 95 % der Sitzungszugriffe unter etwa 10 ms."
        ],
        "evidence": ["Nur die Angaben der Anfrage; das Arbeitsverzeichnis enthielt keine Dateien. Die Lastzahlen sind geschätzt, die Aussagen zu Frameworks beruhen auf allgemeinem Wissen."],
        "would_change": [
          "Messungen zeigen, dass Sitzungszugriffe den Bestellabschluss bremsen, obwohl unnötige Schreibzugriffe abgestellt sind.",
          "Das Shopsystem unterstützt Redis, aber keine Sitzungen in PostgreSQL."
        ],
        "open_questions": [
          "Welches Framework oder Shopsystem nutzt ihr, und sperrt es Sitzungen bei parallelen Anfragen?",
          "Liegt der Warenkorb heute in der Sitzung, und wie lange soll er erhalten bleiben?"
        ],
        "confidence": "high",
        "confidence_reason": "Auch die zehnfache Last würde an der Wahl wenig ändern. Offen ist vor allem die Einbindung in euer Framework."
      }
  review:
    database engineer:
    - |
      {
        "summary": "Beide Antworten wählen zu Recht PostgreSQL; ich finde keinen Fehler, der daran etwas ändert. Offen bleiben vor allem die Dauerhaftigkeit beim Failover, der Schutz der Sitzungskennungen und die Trennung von Sitzung und Warenkorb.",
        "responses": [
          {"point": "pbde7e4", "stance": "confirm", "reason": "Den Überschlag habe ich nachgerechnet: 2.000 × 50 ergibt 100.000 Zugriffe am Tag, also 1,16 pro Sekunde und rund 58 bei fünfzigfacher Spitze. Das trägt die Wahl; die Eingangswerte sind geschätzt, nicht gemessen."},
          {"point": "pcf9b03", "stance": "confirm", "reason": "Auch diese Rechnung stimmt: 60.000 Zugriffe am Tag sind 0,69 pro Sekunde und rund 35 in der angenommenen Spitze. Die Angaben zu den Frameworks habe ich nicht nachgeprüft."},
          {"point": "p671796", "stance": "park", "reason": "Die Anfrage sagt nur, dass PostgreSQL betrieben wird. Ob der Shop davon abhängt und ob es Überwachung und geprüfte Backups gibt, ist offen. Das Argument, es entstehe keine zweite Ausfallursache, gilt nur bei derselben Instanz."}
        ],
        "risks": [
          "Ein normaler Neustart, wie ihn beide testen, belegt keine Absturzsicherheit: Den übersteht auch eine UNLOGGED-Tabelle. Mit synchronous_commit=off oder beim Failover auf ein asynchrones Replikat können bestätigte Abmeldungen verloren gehen. Deshalb auch hartes Beenden und gegebenenfalls den Failover testen.",
          "Sitzungskennungen im Klartext landen in Dumps, Backups und Testkopien und erlauben dort die Übernahme noch gültiger Sitzungen. Möglichst nur einen Hash speichern und die Tabellendaten aus logischen Dumps ausnehmen. In physischen Backups und WAL-Archiven bleiben personenbezogene Sitzungsdaten bis zum Ende der Aufbewahrung erhalten.",
          "Beide empfehlen, die Sitzungstabelle nach einem Restore zu leeren. Hängen Warenkörbe per Fremdschlüssel daran, können ON DELETE CASCADE oder TRUNCATE ... CASCADE sie mitlöschen. Warenkörbe brauchen eine eigene Kennung, und Bestellungen dürfen nicht von Sitzungszeilen abhängen.",
          "Lange Transaktionen, etwa Berichte oder pg_dump, halten VACUUM auf, sodass die häufig geänderte Tabelle trotz Aufräumjob wächst. Ein Index auf der Ablaufzeit beschleunigt das Löschen, verhindert aber HOT-Updates bei jeder Verlängerung. Bei dieser Größe ist beides beherrschbar; tote Zeilen und die älteste Transaktion sollten beobachtet werden."
        ]
      }
    operations engineer:
    - |
      {
        "summary": "Beide Antworten wählen zu Recht PostgreSQL, und ihre Überschläge sind rechnerisch richtig. Es fehlen aber die Überwachung im laufenden Betrieb sowie ein Plan für Umstellung und Rückweg.",
        "responses": [
          {
            "point": "pcf9b03",
            "stance": "confirm",
            "reason": "Nachgerechnet: 2.000 Nutzer mit je 30 Anfragen ergeben rund 0,7 Anfragen pro Sekunde, in der fünfzigfachen Spitze etwa 35. Das rechtfertigt keinen weiteren Dienst. Die Eingangswerte sind allerdings geschätzt."
          },
          {
            "point": "p9512ff",
            "stance": "confirm",
            "reason": "Nachgerechnet: 100.000 Zugriffe am Tag sind rund 1,2 pro Sekunde, und 60.000 Sitzungen zu 2 KB ergeben 120 MB. Indizes, tote Zeilen, WAL und Bot-Sitzungen kommen hinzu, ändern die Wahl aber voraussichtlich nicht."
          },
          {
            "point": "pef0490",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "Das gilt nur, wenn jede Seite mit Sitzung schon heute PostgreSQL braucht. Kommen Katalogseiten aus einem Cache, kann der Sitzungszugriff sie neu von der Datenbank abhängig machen. Dann trifft ein Wartungsneustart auch das Stöbern. Die Wahl bleibt richtig, aber solche Seiten sollten ohne Sitzungszugriff auskommen.",
            "quote": "Der Shop braucht PostgreSQL ohnehin, sodass keine neue Ausfallabhängigkeit entsteht."
          },
          {
            "point": "pcd6b53",
            "stance": "park",
            "reason": "Die Anfrage nennt weder Sitzungsgröße noch Spitzenlast. Die Zugriffslogs des letzten Aktionstags, einschließlich Bots, würden zumindest die Lastfrage schnell klären."
          }
        ],
        "risks": [
          "Keine Antwort sieht Alarme vor. Ein ausgefallener Löschjob bliebe unbemerkt, weil die Ablaufprüfung weiter funktioniert, während die Tabelle auf der Platte der Bestelldatenbank wächst. Letzten erfolgreichen Lauf, Tabellengröße, freien Speicher und Poolauslastung überwachen, Anmeldung und Warenkorb laufend automatisch testen.",
          "Umstellung und Rückweg fehlen. Falls es schon Sitzungen gibt, meldet ein Wechsel ohne Übernahme alle Kunden ab und kann laufende Zahlungen stören. Zu einer ruhigen Zeit alle Anwendungsserver gemeinsam umschalten und vor einem Zurückschalten die veralteten Sitzungen im alten Speicher verwerfen.",
          "Beide nennen Bots nur als Ursache für Tabellenwachstum. Früher kann der gemeinsame Verbindungspool volllaufen und den Bestellabschluss blockieren. Sitzungserzeugung drosseln und Sitzungsverbindungen begrenzen und per application_name erkennbar machen.",
          "Niemand fragt, ob es einen Standby gibt und wie lange eine Wiederherstellung dauert. Davon hängt die Ausfallzeit des Shops weit stärker ab als von der Wahl des Sitzungsspeichers."
        ]
      }
    backend engineer:
    - |
      {
        "summary": "Beide Antworten wählen zu Recht PostgreSQL, und ihre Überschläge stimmen. Es fehlen vor allem das Verhalten der Anwendung bei Speicherfehlern, der Sitzungswechsel bei der Anmeldung und ein wiederholungssicherer Bestellabschluss.",
        "responses": [
          {"point": "p9512ff", "stance": "confirm", "reason": "Nachgerechnet: 100.000 Zugriffe am Tag sind etwa 1,2 pro Sekunde, das Fünfzigfache rund 58; 60.000 Sitzungen zu 2 KB ergeben 120 MB. Auch UPDATE statt Upsert ist richtig, weil es eine gelöschte Sitzung nicht neu anlegt. Ob das Framework so speichert, bleibt zu prüfen."},
          {"point": "pbde7e4", "stance": "confirm", "reason": "Die Lastrechnung stimmt und trägt die Wahl auch bei deutlich mehr Anfragen. Geprüft habe ich nur die Rechnung; Code und Messwerte liegen nicht vor."},
          {"point": "pef0490", "stance": "challenge", "mechanism": "missing-assumption", "reason": "Das setzt voraus, dass die Seiten mit Sitzungszugriff schon heute die Datenbank brauchen. Die Anfrage sagt nur, dass PostgreSQL betrieben wird. Kommen Katalogseiten aus einem Cache, macht eine globale Sitzungs-Middleware auch sie von Datenbank und Verbindungspool abhängig. Die Wahl ändert das nicht, aber Sitzungen sollten nur bei Bedarf geladen werden.", "quote": "Der Shop braucht PostgreSQL ohnehin, sodass keine neue Ausfallabhängigkeit entsteht."}
        ],
        "risks": [
          "Verschluckte Speicherfehler: Gilt ein Timeout beim Lesen als fehlende Sitzung, überschreibt ein neues Cookie das alte, und der Gastwarenkorb ist nicht mehr erreichbar. Scheitert das Löschen bei der Abmeldung unbemerkt, bleibt die Sitzung gültig. Nötig sind kurze Timeouts und eine sichtbare Fehlerantwort.",
          "Keine Antwort verlangt eine neue Sitzungs-ID bei der Anmeldung (Session Fixation) oder den Widerruf aller Sitzungen beim Passwortwechsel. Beim ID-Wechsel muss der Gastwarenkorb genau einmal übernommen werden, auch bei doppeltem Absenden.",
          "Wird die Bestellung gespeichert, die Sitzung aber erst am Ende der Anfrage, bleibt nach einem Absturz der Korb voll und der Kunde bestellt erneut. Dieselbe Datenbank allein verhindert das nicht: Bestellung und Leeren des Korbs gehören in eine Transaktion, mit Idempotenzschlüssel.",
          "Die Sitzung kann während einer externen Zahlung ablaufen, oder das Cookie fehlt beim Rücksprung per POST wegen SameSite. Die Zahlungsbestätigung muss die Bestellung ohne Sitzung finden.",
          "Beide nehmen kleine Sitzungen an, aber keiner begrenzt ihre Größe. Auch eine absolute Höchstdauer fehlt, sodass ein gestohlenes Cookie bei laufender Verlängerung unbegrenzt gültig bleibt."
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Speichert die Sitzungen im vorhandenen PostgreSQL, mit dem Sitzungsspeicher eures Frameworks und einem Aufräumjob. Die Last ist bei 2.000 Nutzern am Tag gering; Redis wäre ein weiterer Dienst, der Pflege braucht und ausfallen kann, ohne dass Kunden einen Vorteil spüren.",
        "analysis": "Die Last ist klein: database, operations und backend schätzen im Mittel etwa einen Sitzungszugriff pro Sekunde, bei fünfzigfacher Spitze 35 bis 60. Laut database fallen in 30 Tagen rund 120 MB Nutzdaten an. Die Rechnungen wurden gegenseitig geprüft, beruhen aber auf Annahmen; Code und Messwerte lagen nicht vor.\n\nFür operations entscheidet der Betrieb: PostgreSQL kennt ihr bereits, Redis brächte eigene Updates, Alarme und eine zweite Ausfallursache. database betont, dass PostgreSQL bestätigte Änderungen standardmäßig auch nach einem Absturz behält. backend ergänzt, dass sich Bestellung und Leeren des Warenkorbs in einer Transaktion erledigen lassen, wenn beide in derselben Datenbank liegen.\n\nDer Annahme von database, es entstehe keine neue Ausfallabhängigkeit, widersprachen operations und backend: Bisher aus einem Cache gelieferte Katalogseiten können durch Sitzungszugriffe von der Datenbank abhängig werden. An der Wahl ändert das für beide nichts, doch Sitzungen sollten nur bei Bedarf geladen werden.",
        "conditions": ["PostgreSQL hat zu Spitzenzeiten Reserven bei CPU, I/O und Verbindungen.", "Die Shop-Software unterstützt Sitzungen in PostgreSQL ohne größeren Eigenbau."],
        "option_cases": [
          {"option": "PostgreSQL", "case_for": "Läuft bereits, trägt voraussichtlich auch die zehnfache Last und bewahrt Anmeldungen und Warenkörbe über Abstürze hinweg. Gängige Frameworks bieten fertige Sitzungsspeicher.", "case_against": "Sitzungen teilen sich Verbindungen und Speicherplatz mit den Bestellungen. Abgelaufene Einträge brauchen einen überwachten Aufräumjob."},
          {"option": "Redis", "case_for": "Ist schneller, entfernt abgelaufene Sitzungen selbst und hält ihre Last von der Bestelldatenbank fern. Naheliegend, wenn es ohnehin zuverlässig läuft oder die Shop-Software nur Redis unterstützt.", "case_against": "Zusätzlicher Betriebsaufwand und eine weitere Ausfallursache für einen hier kaum spürbaren Tempogewinn. Je nach Konfiguration gehen Sitzungen bei Neustart oder vollem Speicher verloren."}
        ],
        "risk_register": [
          {"risk": "Bots oder lange Sitzungssperren füllen den Verbindungspool und blockieren Bestellungen.", "severity": "MEDIUM", "mitigation": "Sitzungserzeugung drosseln, Verbindungen begrenzen und während Zahlungsaufrufen keine Sperre halten.", "raised_by": ["operations", "backend"]},
          {"risk": "Die Tabelle wächst unbemerkt durch Bots, einen ausgefallenen Aufräumjob oder aufgehaltenes VACUUM.", "severity": "MEDIUM", "mitigation": "Letzten Aufräumlauf, Tabellengröße, freien Speicher und älteste Transaktion überwachen.", "raised_by": ["database", "operations", "backend"]},
          {"risk": "Parallele Anfragen überschreiben Warenkorbänderungen oder machen eine Abmeldung rückgängig; das gälte auch für Redis.", "severity": "MEDIUM", "mitigation": "Warenkörbe atomar in eigenen Tabellen ändern; bestehende Sitzungen per UPDATE statt Upsert speichern.", "raised_by": ["database", "backend"]},
          {"risk": "Ein eingespieltes Backup macht widerrufene Sitzungen wieder gültig.", "severity": "MEDIUM", "mitigation": "Danach alle Sitzungen verwerfen, ohne Warenkörbe oder Bestellungen per CASCADE mitzulöschen.", "raised_by": ["database", "operations", "backend"]},
          {"risk": "Sitzungskennungen in Dumps oder Testkopien erlauben die Übernahme gültiger Sitzungen.", "severity": "MEDIUM", "mitigation": "Möglichst nur Hashes speichern und Sitzungsdaten aus logischen Dumps ausnehmen.", "raised_by": ["database"]},
          {"risk": "Eine Datenbankstörung trifft auch Katalogseiten oder wird als fehlende Sitzung gedeutet, sodass Kunden ihren Warenkorb verlieren.", "severity": "MEDIUM", "mitigation": "Gecachte Seiten ohne Sitzungszugriff ausliefern. Kurze Timeouts setzen, bei Fehlern mit 503 antworten und das Cookie behalten.", "raised_by": ["operations", "backend"]}
        ],
        "assumptions": ["Redis wird bisher nicht betrieben.", "Die Bestellungen liegen in derselben PostgreSQL-Instanz, die überwacht und gesichert wird; das ist nicht bestätigt.", "Sitzungen sind wenige Kilobyte groß, ein Nutzer erzeugt etwa 30 bis 50 Anfragen am Tag, und extreme Spitzen bleiben aus."],
        "would_change": ["Sitzungszugriffe bremsen Bestellungen messbar, obwohl unnötige Schreibzugriffe beseitigt sind.", "Redis wird aus anderen Gründen ohnehin ausfallsicher betrieben.", "Die Shop-Software unterstützt von beiden nur Redis."],
        "recommendations": [
          "Prüfen, ob die Shop-Software Sitzungen in PostgreSQL unterstützt und ob die Datenbank am letzten Aktionstag Reserven hatte.",
          "Den Sitzungsspeicher des Frameworks mit Verbindungspool und einer normalen Tabelle auf dem Primärserver einrichten. Kein UNLOGGED: Solche Tabellen sind nach einem Absturz leer.",
          "Den Ablauf bei jedem Lesen prüfen und abgelaufene Zeilen stündlich löschen. Sitzungen nur bei Bedarf anlegen und laden und höchstens alle paar Minuten verlängern.",
          "Bei der Anmeldung die Sitzungs-ID erneuern, beim Passwortwechsel andere Sitzungen widerrufen und eine Höchstdauer festlegen. Das Cookie mit Secure, HttpOnly und SameSite=Lax setzen.",
          "Warenkörbe in eigenen Tabellen halten. Bestellung und Leeren des Korbs in einer Transaktion mit Idempotenzschlüssel ausführen; Zahlungsbestätigungen müssen ohne Sitzung funktionieren.",
          "In der Testumgebung 100 Anfragen pro Sekunde erzeugen (Ziel: 95 % der Sitzungszugriffe unter 10 ms). Auch parallele Anfragen, einen harten Datenbankabsturz und eine Wiederherstellung testen.",
          "Anmeldung und Warenkorb laufend automatisch testen und Warnungen für Aufräumjob, Tabellengröße und Poolauslastung einrichten.",
          "Falls es schon Sitzungen gibt: alle Server zu einer ruhigen Zeit gemeinsam umstellen und Warenkörbe übernehmen. Den alten Speicher eine Woche behalten und vor einem Zurückschalten dessen Sitzungen verwerfen."
        ],
        "open_questions": ["Welche Shop-Software läuft, sperrt sie Sitzungen, und liegt der Warenkorb darin?", "Wie hoch sind die Spitzen durch Aktionen und Bots?", "Gibt es einen Standby, und wann wurde die Wiederherstellung zuletzt geprobt?"]
      }

# The project, the files and the answers are all model-written.
outcome: 'Equally backed: P002, P006, P011'
files:
  .council/s/CONTEXT.md: |
    ---
    mode: brainstorm
    examine: false
    seats: [product, ux, documentation]
    ---
    How could a new user of our command-line backup tool reach a first successful restore within ten minutes?

    Today half of them stop at writing the configuration file.
answers:
  opinion:
    technical writer:
    - |
      {
        "summary": "Take writing the configuration file off the path to the first restore. I would start with a tested one-page quickstart that supplies the file, then have the tool generate it if people still stop there.",
        "analysis": "I have not seen the tool, its documentation or its errors, so I cannot say which instruction fails. The commands below are proposed, not existing ones. To write a backup configuration, a newcomer typically needs its location, syntax, required keys, the meaning of terms such as 'repository', and perhaps storage credentials. A gap in any of these looks the same in your figure.\n\nWatch five new users follow the current text exactly and note the line where each stops. Then choose between supplying the file, generating it and doing without it. Each route should end with a restore into a new directory and a check that the contents match, because a guide that ends at 'backup complete' never reaches your goal. Measure the share of all who start that reach a verified restore within ten minutes, installation included.",
        "proposals": [
          {"title": "A one-page quickstart with the file already written", "description": "Give six steps: install, create a sample folder, paste one block that writes a complete minimal configuration, back up to a local folder, restore to a new folder, and compare. Leave no placeholders to fill in, show the expected output after each step, and define each term at first use. Move schedules, retention and cloud storage to a next page. Link it from the top of the README, --help and the missing-configuration error, and run its commands in CI on a clean machine.", "tradeoffs": "Probably a few days, with almost no product change. It needs a version for each supported shell, and users still have to edit the file for a real backup."},
          {"title": "Let the tool write the file", "description": "An init command asks what to back up, where to keep it and, if relevant, for a passphrase. It checks each answer at once, writes a short commented file, prints its path, and offers to back up and restore one small file. Errors name the problem and the fix. It says plainly that a lost passphrase means a lost backup, if that is so.", "tradeoffs": "Perhaps one to two weeks, plus flags for unattended use and prompts to keep in step with the file format. It leaves a real setup, but obtaining cloud credentials could still take more than ten minutes."},
          {"title": "Need no file for ordinary use", "description": "Accept 'tool backup SOURCE DESTINATION' and 'tool restore DESTINATION --to NEW_FOLDER', with safe defaults. A successful backup prints the exact restore command. The restore refuses to overwrite existing files and reports what it verified. Introduce configuration only when someone wants a schedule, with an option that saves the arguments they just used.", "tradeoffs": "This gives the shortest instructions but the largest lasting change to the interface. You must choose defaults, and document and test whether arguments or the file take precedence."}
        ],
        "assumptions": ["The tool can back up to a local folder.", "A small sample counts as a first restore."],
        "risks": ["Users may mistake a trial on the same disk for protection. End each route by saying what is and is not backed up, and link to setting up separate storage.", "The drop-off may simply move to the first real destination, so track that step too."],
        "evidence": ["The request's statement that half of new users stop at the configuration file; no documentation was supplied."],
        "would_change": ["If users stop because they lack storage credentials, a local default or trial destination matters more than help with the file.", "If a tested copy-and-paste example is already easy to find, go straight to the second or third proposal."],
        "open_questions": ["Which settings are really required?", "Do people stop before writing the file, or after the tool rejects it?", "How long does installation take?"],
        "confidence": "medium",
        "confidence_reason": "The place where users stop is known, but the reason is not, and I could not follow the actual instructions."
      }
    product manager:
    - |
      {
        "summary": "Take the configuration file off the path to the first restore. Start with a small flags-only quickstart that backs up and restores one real folder, and watch a few new users before investing in a wizard or managed storage.",
        "analysis": "We know where half of new users stop, but not why. The obstacle could be syntax, deciding what to back up, or not having a storage destination and credentials. Those need different remedies, and a wizard asking for a bucket key does nothing for someone without a bucket. We also do not know how many of the other half ever restore.\n\nSpend two days watching five to eight new users and reading support questions. My default is the first proposal, because it tests directly whether removing the file gets people to a restore. The second is the cheapest if syntax is the whole problem; the third and fourth are worth their cost only if the sessions point to them.\n\nMeasure the share of new users who restore and verify one of their own files within ten minutes of starting installation. A provisional target is eight of ten fresh testers unaided. Also track how many have a scheduled backup to another device or location after seven days, so that a successful demonstration is not mistaken for protection. Put off new storage backends and advanced options for one iteration. The effort figures below are rough guesses.",
        "proposals": [
          {"title": "First restore with no configuration file (recommended)", "description": "One command takes a small folder and a destination, defaulting to a local repository. It backs up, prints the real restore command for the user to run into a new directory, and compares checksums. It then offers to save the settings and add a remote destination. Test it first as a wrapper script with five users.", "tradeoffs": "About one to two engineer-weeks. Defaults become behaviour you must support. It postpones remote setup, and must say clearly that a copy on the same disk does not protect against losing that disk."},
          {"title": "Three copy-and-paste recipes", "description": "Publish minimal working configurations for an external drive, SFTP and S3-compatible storage, each with two or three values to replace and ending in a restore. Link to them from the missing-configuration error and run them in CI. This tests whether the blank page is the obstacle.", "tradeoffs": "Two or three days, with almost no product change. Users still edit a file and find credentials, so the likely gain is smaller."},
          {"title": "Guided setup of the real backup", "description": "An init command asks what to protect and where, checks access at once, has the user save any recovery key, writes the configuration and restores a small sample before the full backup starts. Try the questions by hand with users, then build for the most popular backend only.", "tradeoffs": "About three to four weeks, plus upkeep for each backend. It ends in real protection, but obtaining cloud credentials may alone exceed ten minutes."},
          {"title": "Supply the destination", "description": "A login command provisions a small encrypted hosted repository, so the user chooses only a folder. Test demand with a sign-up link and a few manually provisioned accounts before building it.", "tradeoffs": "Months of work and continuing storage, abuse, privacy and on-call duties. It changes the business and displaces the roadmap, so it is justified only if missing storage is the main obstacle and people will pay."}
        ],
        "assumptions": ["A configuration file is required today.", "The tool can restore a small selection to a separate directory.", "Most new users set it up interactively."],
        "risks": [
          "The drop-off may simply move to remote setup or scheduling.",
          "A trial restore must never overwrite originals, and a hurried setup must not leave the only recovery key on the machine being backed up.",
          "Opt-in telemetry may give a biased picture; it should exclude file names and paths."
        ],
        "evidence": ["The request's statement that half of new users stop at the configuration file. I saw no tool, documentation or funnel data."],
        "would_change": ["If most users stall on credentials, guided setup comes first.", "If most deploy through automation, recipes come first."],
        "open_questions": ["How was the drop-off measured, and over how many users?", "Which fields are mandatory, and which one stops people?", "Does first restore mean a trial on this machine or recovery onto a new one?"],
        "confidence": "medium",
        "confidence_reason": "The place where users stop is known and the first experiment is cheap, but the cause is not established."
      }
    ux designer:
    - |
      {
        "summary": "Stop requiring a hand-written configuration file before the first success. I would start with a guided first run that asks what to protect and where to put it, writes the file itself, and ends by restoring one of the user's own files.",
        "analysis": "I have not seen the tool, so this walk-through is inferred from the request. A newcomer wants to know that their files are safe. They are first asked to work out where a configuration file lives, what its syntax is, which keys are required and how to spell a destination. They may also have to leave the terminal for storage credentials. Any mistake shows up only after they save and run again.\n\nRemoving that step will expose the next ones: inventing a passphrase, waiting for a large first backup, finding a snapshot id and wondering whether a restore will overwrite their work. Size alone can break the target, since 10 GB at 20 Mbit/s takes over an hour. Each proposal therefore restores a small sample first, into a new folder, and says plainly what is and is not yet protected.\n\nThe proposals differ in who supplies the settings: the user by answering questions, the command line with defaults, nobody until after a rehearsal, or a colleague in advance. I recommend the first, built on the flags of the second so that scripts get the same behaviour. Before building, watch five newcomers try today's setup to learn whether syntax, decisions or credentials stop them. Then measure the share of all who start who reach a verified restore from their real destination within ten minutes. The command name below is a placeholder.",
        "proposals": [
          {
            "title": "A guided first run that ends in a restore (recommended)",
            "description": "Running the tool without configuration offers setup. It asks 'Which folder do you want to protect?' and 'Where should the backup go?', lists attached drives and tests the destination at once. If backups are encrypted, it has the user save a recovery key and use that saved copy for the restore. It backs up a few small files, restores them into a new folder, compares them and prints: '3 files restored and identical. The rest of Documents is not backed up yet. Start now?' It writes a commented configuration file and shows the restore command. Answers survive errors and Ctrl-C. Aim for two minutes to install, four to set up and two to back up and restore, leaving two spare. Use plain numbered prompts that work over SSH and with screen readers, and never prompt without a terminal.",
            "tradeoffs": "Every storage type needs its own questions, checks and error messages, so start with the two most used. Someone without a drive or cloud credentials may still miss ten minutes. Automation needs equivalent flags."
          },
          {
            "title": "Two commands and no configuration file",
            "description": "Make 'tool backup ~/Documents/notes --to /mnt/drive' sufficient. It creates the repository, uses safe defaults, shows the size and warns if source and destination share a disk. It ends by printing a ready-to-run 'tool restore --from /mnt/drive --to ./restored', which selects the latest snapshot and refuses to overwrite files. For a large source it suggests a small folder first. An optional --save writes the settings for scheduling. The same restore command works on a replacement machine where the old configuration is gone.",
            "tradeoffs": "Probably the least work and the best fit for experienced users and scripts. Newcomers must still know their destination's address. Defaults become hard to change, precedence between flags and file needs a rule, and users may stop at one unscheduled backup."
          },
          {
            "title": "Rehearse first, choose storage afterwards",
            "description": "'tool try' asks nothing. It creates sample files and a temporary repository, backs them up, deletes one of its own samples and has the user bring it back with the real restore command. It never touches their files. It ends with 'That was practice. None of your files are protected yet' and one command to set up a real backup. This serves people who are evaluating the tool or have no storage to hand.",
            "tradeoffs": "It is the surest way to a restore in a few minutes, but postpones the configuration problem and can give false confidence. Count it separately from real restores."
          },
          {
            "title": "Start from settings someone else prepared",
            "description": "An administrator or storage provider publishes a profile with the destination, exclusions and schedule. The newcomer runs 'tool join <profile>', sees what will be copied and where, confirms, signs in and gets an automatic sample backup and restore. For individuals, ship a few profiles such as 'laptop to USB drive'. Secrets stay out of the profile.",
            "tradeoffs": "It removes the most decisions for teams, but helps less with unusual or solo setups. Profiles need upkeep, sign-in needs integration work, and an untrusted profile could send files to the wrong party, so the destination must be shown and confirmed."
          }
        ],
        "assumptions": [
          "A configuration file is currently required before any backup.",
          "The ten minutes include installation, and a small restore of the user's own files counts as success.",
          "The tool can back up to a local or attached drive."
        ],
        "risks": [
          "Users may mistake a sample restore for full, scheduled protection.",
          "A hurried setup may leave the only encryption key on the machine being backed up.",
          "The drop-off may simply move to obtaining credentials."
        ],
        "evidence": [
          "The request's statement that half of new users stop at writing the configuration file. No other material was available."
        ],
        "would_change": [
          "If most users automate servers, I would put the two-command proposal first.",
          "If most join a team, or are stopped by credentials, I would put prepared profiles with sign-in first."
        ],
        "open_questions": [
          "Which settings are mandatory, and at which one do people give up?",
          "How was the drop-off measured, and how many of the other half ever restore?",
          "Do new users usually have a destination ready?"
        ],
        "confidence": "medium",
        "confidence_reason": "The point of drop-off is known, but I have seen neither the tool nor its users. The timings are design targets, not measurements."
      }
  review:
    ux designer:
    - |
      {
        "summary": "I would pursue guided setup that ends in a real restore, built on commands that need no configuration file, and publish the recipes in the meantime. The sample-only quickstart and hosted storage can wait.",
        "responses": [
          {"point": "p91607f", "stance": "confirm", "reason": "This is my first choice. The newcomer answers questions instead of guessing keys, learns at once if the destination fails, saves the recovery key and restores a sample before the long backup. It ends with their real setup. Offer it automatically when no configuration exists, keep answers after an interruption, and include an external drive for people without cloud credentials."},
          {"point": "p549e9a", "stance": "confirm", "reason": "Essentially the same proposal as p91607f, and they should be built as one. Printing the path of a short commented file and giving errors that name the fix help the user make later changes. Make the sample restore the default next step, since a hurried user will skip an offer."},
          {"point": "p75ceb4", "stance": "confirm", "reason": "It removes the step where people stop, prints the next command, refuses to overwrite, and serves scripts and people who cannot use prompts. It is also the right base for guided setup. Use --from and --to, because DESTINATION in the restore command is really the source and two bare paths are easy to swap."},
          {"point": "p832276", "stance": "confirm", "reason": "Worth two or three days now. The recipes lead to real destinations, end in a restore and are linked from the error where the user is stuck. Say exactly where to save the file and where each replacement value comes from."},
          {"point": "pf5b8ed", "stance": "park", "reason": "Its useful core is covered by p75ceb4. What it adds is a default local repository, which lets a hurried user see their real files verified and leave with the only copy on the same disk. Revisit it as an explicitly labelled practice mode if sessions show that many people have no destination ready."},
          {"point": "p476db6", "stance": "park", "reason": "It would give a quick restore of sample data, but the user meets the same configuration file on the next page. The recipes cost about the same and lead to a real backup; borrow this proposal's expected output after each step for them. If built later, its pasted block must not overwrite an existing configuration."},
          {"point": "p2cc551", "stance": "park", "reason": "Nothing yet shows that missing storage is the obstacle. It takes months, and adds sign-up, a decision to trust a new host and a browser hand-off to the ten minutes. Revisit it if users still stop at the destination after guided setup."}
        ],
        "risks": [
          "No proposal rehearses recovery without the original machine. A trial can pass using saved settings or a cached key, and the printed restore command disappears with the terminal.",
          "Neither answer covers interruption. Someone who leaves to find credentials or presses Ctrl-C should resume without re-entering answers or meeting 'repository already exists'.",
          "Neither shows size or estimated time before a backup starts. In the command-only routes, a newcomer who picks their home folder can miss ten minutes by hours.",
          "Unreadable files and operating-system permissions can leave the full backup incomplete even though the sample passed. The final message must say what was skipped and how to fix it.",
          "Neither considers screen readers or people with limited English. Use plain line-by-line prompts, and do not signal success by colour or animation alone."
        ],
        "proposals": [
          {
            "title": "One resumable guided setup that ends with a recovery rehearsal",
            "description": "Running without configuration asks for a folder and a destination; named flags can supply the same answers. It lists attached drives, checks access, saves progress and writes a commented configuration file. It backs up a few small files and gives the user a recovery note to keep elsewhere, with the destination, restore command and instructions for the key. The user restores into a new folder using only that note and their key, with saved settings ignored. The last message says what is protected and what is not, and offers the full backup and a schedule. The rehearsal adds a minute or two, but proves that they could recover after losing the machine.",
            "derived_from": ["p75ceb4"],
            "merged_from": ["p91607f", "p549e9a"]
          }
        ]
      }
    technical writer:
    - |
      {
        "summary": "I back tested recipes now and the two-command route next, which both answers propose in nearly the same form. Guided setup and the rest can wait for sessions with new users; I would not build hosted storage to solve this.",
        "responses": [
          {"point": "p832276", "stance": "confirm", "reason": "It is the cheapest step, appears in the error where the reader is stuck, and CI keeps the examples true. Add a local recipe with nothing to replace, including the command that writes the file in the right place. All three listed recipes need storage the reader may not have."},
          {"point": "pf5b8ed", "stance": "confirm", "reason": "Followed step by step, it needs neither a file nor an account, and teaches the real restore command. Call the 'local repository' a backup folder and print its path. The checksum comparison and offer to save settings belong in the restore's output, since the user runs that command separately."},
          {"point": "p70140c", "stance": "confirm", "reason": "This is the same approach as pf5b8ed and should be merged with it. Printing a ready-to-run restore command removes the search for a snapshot id. Fix the example, which assumes that ~/Documents/notes and a writable /mnt/drive exist, and say that a replacement machine needs its own mount path and any encryption key."},
          {"point": "p17e675", "stance": "park", "reason": "It is the best-described wizard, and is meant to be built on the flags, so those come first. Its four minutes of setup assume a ready destination and somewhere safe for a recovery key. Take it up if users stall on decisions, and have its last message say whether backups are scheduled."},
          {"point": "p91607f", "stance": "park", "reason": "It duplicates p17e675. Three to four weeks is premature before we know why users stop, and it concedes that credentials alone may exceed ten minutes."},
          {"point": "pa35c17", "stance": "park", "reason": "Its closing warning is clear and worth reusing. A sample folder in the quickstart gives the same rehearsal without another command to learn and document."},
          {"point": "pd2f316", "stance": "park", "reason": "It needs a publisher and a sign-in service that the request does not mention, and does not say where a reader gets a profile. For individuals, the recipes cover it. Revisit if most users arrive through teams."},
          {"point": "p2cc551", "stance": "challenge", "mechanism": "missing-assumption", "reason": "It assumes that missing storage is the obstacle and that the team wants to run a hosting service; the request shows neither. It replaces the file with account creation and sign-in, after months of work, when a local default reaches a first restore with no account."}
        ],
        "risks": [
          "Neither answer checks or retires the existing getting-started text. If the README and --help still begin with the configuration file, newcomers will miss the new route. Run today's example on a clean machine first, since it may simply be wrong.",
          "Both count installation in the ten minutes, but no proposal gives installation steps or a check that the command is on PATH.",
          "Neither provides a recovery page to keep away from the original machine, with the backup location, the key needed and the exact restore command.",
          "Destination, repository, storage, backend and snapshot are never defined. User-facing text needs one term for each thing, explained at first use."
        ],
        "proposals": [
          {"title": "Two commands, each printing the next step", "description": "Backup takes a small folder and an optional destination, says where the copy went, warns if it is on the same disk and prints the exact restore command. Restore writes to a new folder, verifies the files and offers to save the settings. It ends by saying what is protected, whether backups are scheduled and what to keep for recovery elsewhere. Make this the first page of the documentation, from installation to expected output, and run that page in CI.", "merged_from": ["p70140c", "pf5b8ed"]}
        ]
      }
    product manager:
    - |
      {
        "summary": "I back the ready-made quickstart as this week's experiment and two commands without a configuration file as the first product change. Guided setup, a rehearsal command and shared profiles can wait until watching users shows a need for them.",
        "responses": [
          {"point": "p476db6", "stance": "confirm", "reason": "It is the cheapest test of whether the blank file is the obstacle, takes days and commits you to no new interface. Add a final step using the person's own folder and destination, since the sample alone avoids the edit that may be stopping them."},
          {"point": "p70140c", "stance": "confirm", "reason": "It removes the one step known to lose users, works on real files and serves both people and scripts. Restoring without the old configuration also helps after losing a machine. Start with one destination type; a wizard could reuse these flags later."},
          {"point": "p75ceb4", "stance": "confirm", "reason": "This is essentially p70140c and I back them as one piece of work. Keep the printed restore command, refusal to overwrite and option to save the arguments."},
          {"point": "p549e9a", "stance": "park", "reason": "It is the next step if users still cannot choose a source or destination once the file is optional. Ask its questions by hand in five sessions before spending one to two weeks on it."},
          {"point": "p17e675", "stance": "park", "reason": "It is the fuller version of p549e9a and depends on the flags anyway. We have no evidence yet that prompts, drive discovery and resumable setup would repay their cost, and they do not supply missing credentials. Keep its message about what is not yet backed up."},
          {"point": "pa35c17", "stance": "park", "reason": "The quickstart provides the same rehearsal without a new command. It could meet the ten-minute target while protecting nobody, so revisit it only if people who finish the sample go on to real backups more often."},
          {"point": "pd2f316", "stance": "park", "reason": "Nothing shows that new users have an administrator or provider to publish a profile, and that person still needs to write the first configuration. Revisit it if team onboarding proves to be a large share of the drop-off."}
        ],
        "risks": [
          "Neither answer sets a pass mark. A provisional one is eight of ten fresh testers restoring their own file unaided within ten minutes of starting installation. That finds obstacles but does not establish a conversion rate, and opt-in telemetry may miss early leavers.",
          "Some who stop may be browsing or discovering that their storage is unsupported. Ask a few who left before treating the whole half as recoverable.",
          "Neither measures whether backups continue. Also track a successful scheduled backup to separate storage after seven days.",
          "Neither names the work displaced. Limit this to one iteration, deferring new backends and advanced options rather than restore reliability fixes."
        ],
        "proposals": [
          {"title": "Back up and restore in two commands, with no configuration file", "description": "Accept source and destination as arguments with safe defaults, suggest a small folder first and warn if both are on the same disk. Print a restore command that needs no old configuration, writes to a new folder and verifies the contents. Offer to save the settings for scheduling. Limit the first version to one destination type and about two weeks.", "merged_from": ["p75ceb4", "p70140c"]}
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Publish tested copy-and-paste recipes now (P002), then let users back up and restore in two commands with no configuration file (P006, P011). These are equally backed, and I put recipes first because they take days; guided setup was also accepted, but the seats disagree on whether to build it before knowing why users stop.",
        "analysis": "The seven accepted proposals amount to three routes. No seat saw the tool, so effort figures are guesses.\n\n1. Supply the file (P002, P009; a few days). Product's recipes for a drive, SFTP and S3 are backed by ux and documentation. Users still edit a file and need storage. Documentation's sample-only quickstart needs neither, and product backs it, but ux would park it because users meet the same file on the next page.\n\n2. Need no file (P006, P011, P001; one to two weeks). All three seats back a version: pass the folder and destination as arguments, then run the printed restore command. It removes the known stopping point and serves scripts, but leaves defaults to support. Documentation likes P001's local default because it needs no account; ux warns that users could leave with their only backup on the same disk.\n\n3. Generate the file (P003, P010; one to four weeks, depending on scope). Guided setup is ux's first choice, and the strongest case against stopping at flags: newcomers answer questions instead of guessing, learn at once if the destination fails, save their key and finish with a real setup. Product and documentation each proposed a version, but in cross-review would wait for user sessions, since prompts cannot supply missing credentials. All three see flags as a base for it.\n\nParked: ux's own wizard variant (P005), a practice command (P007), prepared profiles (P008) and hosted storage (P004). The cross-review refinements (P012-P014) remain only proposed.",
        "risks": [
          "Users may mistake a sample or same-disk restore for full, scheduled protection.",
          "The drop-off may simply move to credentials, the real destination or scheduling.",
          "A trial can pass using saved settings or a cached key that would be lost with the machine.",
          "Installation or a large first folder can use up the ten minutes.",
          "Unreadable files can leave the full backup incomplete even though the sample passed.",
          "Ten testers can reveal obstacles but cannot establish a conversion rate, and some who stop today may only be browsing or have unsupported storage."
        ],
        "would_change": [
          "If users stall on choosing a source or destination, and asking the questions by hand gets them through, bring guided setup forward.",
          "If a tested copy-and-paste example is already easy to find, go straight to the two commands.",
          "If many users have no destination ready, add a clearly labelled local practice mode. Revisit hosted storage only if missing storage is the main obstacle and people would pay.",
          "If most newcomers join through a team, revisit prepared profiles."
        ],
        "recommendations": [
          "Run today's instructions on a clean machine, then watch five to eight newcomers follow them. Note whether syntax, decisions or credentials stop them, and ask the guided-setup questions by hand when they stall.",
          "This week, publish the drive, SFTP and S3 recipes, plus a local practice one with nothing to replace that leads on to the user's own files and destination (P002, P009). Cover installation, where the file goes and the expected output, never overwrite an existing configuration, and end in a verified restore. Run them in CI and link them from the README, --help and the missing-configuration error.",
          "Spend up to two weeks on the two commands, for one destination type (P006, P011, P001): for example, 'tool backup FOLDER --to STORE' and 'tool restore --from STORE --to NEW_FOLDER'. Backup should show the size, suggest a small folder first, warn about a same-disk copy and print the restore command. Restore should refuse to overwrite, verify the files and offer to save the settings. Make this the first page of the documentation.",
          "End each route by saying what is protected, what was skipped and whether backups are scheduled. Provide a recovery note to keep off the machine, with the backup location, the key needed and the restore command.",
          "Test against product's provisional pass mark: eight of ten fresh testers restore their own file unaided within ten minutes of starting installation. Count practice restores separately, and check for a successful scheduled backup to separate storage after seven days.",
          "If users still stall on decisions, build guided setup on top of the flags (P003, P010), starting with the most used destination. Consider ux's additions of resumable answers and a restore using only the recovery note and key (P013)."
        ],
        "open_questions": [
          "Which settings are mandatory, and do people stop before writing the file or after the tool rejects it?",
          "Do newcomers usually have a destination and credentials ready?",
          "Should backup default to a local folder (P001), or require an explicit destination as ux prefers?",
          "Does a first restore mean a sample, the user's own files, or recovery on another machine?",
          "How was the drop-off measured, and how many of the other half ever restore?"
        ]
      }

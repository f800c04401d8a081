- id: cronx
  name: cronx
  description: Lint the cron schedules in a repository
  language: rust
  entry: cronx check
  # cronx finds the files itself: it would read any other file that it was given as a crontab.
  pass_filenames: false
  always_run: true

# Settings. Flags and SENTINEL_* variables beat this file.
format: 1
web_url: WEB_URL
paths: [cases, requirements.md]   # what `sentinel run` runs when it is given nothing

# api_url: https://api.example.com/v1   # default: the web URL
# timeout: 5s
# environments:                         # choose one with --env
#   staging: {web_url: "https://staging.example.com"}

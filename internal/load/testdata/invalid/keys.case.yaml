name: keys
priorty: P0
timeout: 0s
viewport: wide
locale: not a locale
timezone: Mars/Olympus
proxy: proxy.example
ca: missing.pem
headers: {X-Key: "{{secret:a b}}"}
vars: [a]
name: again
steps: Open /
---
format: 2
future: true
---
steps: []
UI_BACK: {}
---
just text
---
name: "bell\a"
"\e[2J‮": 1
steps: [UI_BACK]

steps:
  - UI_FILL: {target: Title, value: "{{title}}"}
  - UI_CLICK: Save

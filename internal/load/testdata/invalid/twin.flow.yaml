name: twin
steps: [UI_RELOAD]

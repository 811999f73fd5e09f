steps: [UI_BACK

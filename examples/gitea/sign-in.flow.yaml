name: sign-in
steps:
  - Open /user/login, type "sentinel" into "Username or Email Address", type "{{secret:PASSWORD}}" into "Password"
  - Click the "Sign In" button, expect to see "Milestones"

name: sign-in
steps:
  - Open /, type "kim" into "User name", type "{{secret:PASSWORD}}" into "Password", click the "Sign in" button
  - Expect to see "One for each product that you test"

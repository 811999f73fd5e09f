# One instance for each row of the data file.
name: Search finds a product and shows its price
data: searches.csv
steps:
  - UI_GOTO: /products?lang=en
  - UI_FILL: {target: Keyword, value: "{{keyword}}"}
  - UI_PRESS: Enter
  - ASSERT_TEXT: "{{found}} found"
  - ASSERT_TEXT: {target: {role: row, has_text: "{{product}}"}, contains: "{{price}}"}

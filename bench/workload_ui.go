package main

import "slices"

func steps(s ...step) []step { return s }

func named(name string, parts ...[]step) testCase { return testCase{name, slices.Concat(parts...)} }

func submitSignIn(username string, password value) []step {
	return steps(fill(label("Username"), text(username)), fill(label("Password"), password), click(button("Sign in")))
}

func signIn(username string) []step {
	return slices.Concat(steps(open("/login?lang=en")), submitSignIn(username, secret("PASSWORD")), steps(see("Signed in as "+username)))
}

func browse() []step { return steps(open("/products?lang=en")) }

func addToCart(product string) []step {
	return steps(click(button("Add to cart").inRow(product)), see(product+" is in your cart."))
}

func setQuantity(product, quantity string) []step {
	return steps(fill(label("Quantity").inRow(product), text(quantity)), click(button("Update").inRow(product)))
}

func fillCheckout(phone string) []step {
	return steps(
		open("/checkout"),
		fill(label("Recipient"), text("Reception")),
		fill(label("Phone"), text(phone)),
		fill(label("Address"), text("5 Market Square")),
		choose(label("Region"), "East"),
		check(label("I accept the terms of sale")),
	)
}

func placeOrder(product string) []step {
	return slices.Concat(addToCart(product), fillCheckout("5550100"), steps(click(button("Place order")), see("Thank you for your order.")))
}

func quantityCase() testCase {
	return named("a new quantity changes the total", signIn("customer"), addToCart("Ceramic Mug"), steps(click(link("Cart"))),
		setQuantity("Ceramic Mug", "3"), steps(see("Total: ¥105.00")))
}

func coldWorkload() workload {
	return workload{name: "cold", fixture: "page", defect: "wrong-total", files: []file{{"cart", []testCase{quantityCase()}}}}
}

func uiWorkload() workload {
	return workload{name: "ui", fixture: "page", defect: "wrong-total", files: slices.Concat(accountFiles(), shoppingFiles(), orderFiles())}
}

func accountFiles() []file {
	return []file{
		{"sign-in", []testCase{
			named("a customer signs in", signIn("customer"), steps(urlContains("/products"), click(link("Orders")), see("Order history"))),
			named("a wrong password is refused", steps(open("/login?lang=en")), submitSignIn("customer", text("a wrong guess")),
				steps(see("Wrong username or password."), hasValue(label("Username"), "customer"), doNotSee("Signed in as"))),
			named("signing out closes the orders", signIn("customer"),
				steps(click(button("Sign out")), see("You have signed out."), hidden(link("Orders")), open("/orders"), urlContains("/login"))),
		}},
		{"roles", []testCase{
			named("a customer cannot manage products", signIn("customer"),
				steps(hidden(link("Manage products")), open("/admin/products"), see("You do not have permission"))),
			named("a customer cannot open another's order", signIn("customer"), steps(open("/orders/1004"), see("We could not find that."))),
			named("signing in returns to the page asked for", steps(open("/orders?lang=en"), urlContains("/login")),
				submitSignIn("staff", secret("PASSWORD")), steps(urlContains("/orders"), see("Order history"),
					fill(label("Number or recipient"), text("gate")), click(button("Search")), see("Gatehouse"))),
		}},
		{"catalogue", []testCase{
			named("an admin adds and deletes a product", signIn("admin"), steps(
				click(link("Manage products")), fill(label("Name"), text("Tea Towel")), choose(label("Category"), "Kitchen"),
				fill(label("Price in yuan"), text("15")), click(button("Add product")), see("Product added."),
				click(button("Delete").inRow("Tea Towel")), see("Product deleted."), doNotSee("Tea Towel"))),
			named("a product needs a price", signIn("admin"), steps(
				click(link("Manage products")), fill(label("Name"), text("Free Sample")), choose(label("Category"), "Desk"),
				check(label("Sold out")), click(button("Add product")), see("Enter a price from"), checked(label("Sold out")),
				hasValue(label("Name"), "Free Sample"), fill(label("Price in yuan"), text("20000")), click(button("Add product")),
				hasValue(label("Price in yuan"), "20000"), doNotSee("Product added."))),
			named("a product needs a name and a category", signIn("admin"), steps(
				click(link("Manage products")), click(button("Add product")), see("Enter a name"), see("Choose a category."))),
		}},
	}
}

func shoppingFiles() []file {
	keyword := label("Keyword")
	return []file{
		{"search", []testCase{
			named("search ignores letter case", browse(), steps(
				fill(keyword, text("mug")), press(keyword, "Enter"), urlContains("q=mug"), see("Travel Mug"), doNotSee("Desk Lamp"))),
			named("search within a category", browse(), steps(
				fill(keyword, text("mug")), choose(label("Category"), "Outdoor"), click(button("Search")), see("1 found"), see("Travel Mug"),
				choose(label("Category"), "Kitchen"), click(button("Search")), see("Ceramic Mug"))),
			named("a search can find nothing", browse(), steps(
				fill(keyword, text("piano")), click(button("Search")), see("Nothing matches your search."), hasValue(keyword, "piano"),
				fill(keyword, text("pan")), press(keyword, "Enter"), see("Cast Iron Pan"))),
		}},
		{"browse", []testCase{
			named("paging forward and back", browse(), steps(
				click(link("Next")), urlContains("page=2"), see("Bamboo Cutting Board"),
				click(link("Next")), see("Pepper Grinder"), hidden(link("Next")), click(link("Previous")), see("Monitor Stand"))),
			named("a sold-out product cannot be added", browse(), steps(
				choose(label("Category"), "Desk"), click(button("Search")), urlContains("category=desk"), disabled(button("Sold out").inRow("Fountain Pen")))),
			named("the shop speaks Chinese", browse(), steps(
				click(link("中文")), see("全部商品"), click(button("加入购物车").inRow("露营灯")), see("露营灯已加入购物车。"),
				click(link("购物车")), see("合计：¥99.00"))),
		}},
		{"cart", []testCase{
			quantityCase(),
			named("removing a product", browse(), addToCart("Desk Lamp"), addToCart("USB Fan"), steps(
				click(link("Cart")), see("Total: ¥174.90"), click(button("Remove").inRow("Desk Lamp")), see("Total: ¥45.90"), doNotSee("Desk Lamp"))),
			named("a quantity has an upper limit", browse(), addToCart("Glass Teapot"), steps(click(link("Cart"))),
				setQuantity("Glass Teapot", "100"), steps(see("A quantity must be from 1 to 99.")),
				setQuantity("Glass Teapot", "99"), steps(see("Total: ¥8712.00"))),
		}},
		{"checkout", []testCase{
			named("express delivery is charged", signIn("customer"), addToCart("Desk Lamp"), fillCheckout("5550100"),
				steps(check(label("Express")), click(button("Place order")), urlContains("/orders/"), see("Delivery: ¥12.00"), see("Total: ¥141.00"))),
			named("a bad phone number is refused", signIn("customer"), addToCart("USB Fan"), fillCheckout("call me"),
				steps(click(button("Place order")), see("Enter a phone number"), hasValue(label("Recipient"), "Reception"),
					fill(label("Phone"), text("5550100")), click(button("Place order")), see("Thank you for your order."))),
			named("an empty form names what it needs", signIn("customer"), addToCart("Picnic Blanket"), steps(
				click(link("Cart")), click(link("Check out")), click(button("Place order")), see("Choose a region."), see("Accept the terms to continue."))),
		}},
	}
}

func orderFiles() []file {
	keyword := label("Number or recipient")
	return []file{
		{"order-list", []testCase{
			named("finding an order by number", signIn("customer"), steps(
				click(link("Orders")), fill(keyword, text("1002")), press(keyword, "Enter"), see("1 found"),
				click(link("View").inRow("Mail Room")), urlContains("/orders/1002"), see("2 Station Street"))),
			named("filtering orders by status", signIn("customer"), steps(
				click(link("Orders")), choose(label("Status"), "Shipped"), click(button("Search")), urlContains("status=shipped"),
				see("Front Desk"), doNotSee("Mail Room"))),
			named("staff open any order from the list", signIn("staff"), steps(
				open("/orders?q=dock"), click(link("View").inRow("Loading Dock")), urlContains("/orders/1004"), see("Total: ¥297.00"))),
		}},
		{"order-detail", []testCase{
			named("an order shows its total", signIn("customer"), steps(
				open("/orders?q=front"), click(link("View").inRow("Front Desk")), urlContains("/orders/1001"),
				see("Dotted Notebook"), see("Delivery: ¥0.00"), see("Total: ¥166.00"))),
			named("a shipped order cannot be cancelled", signIn("customer"), steps(
				open("/orders/1001"), see("Status: Shipped"), hidden(button("Cancel order")))),
			named("a customer cannot ship", signIn("customer"), steps(open("/orders/1002"), visible(button("Cancel order")), hidden(button("Ship order")))),
		}},
		{"fulfilment", []testCase{
			named("cancelling an order", signIn("other-customer"), placeOrder("Camping Lantern"),
				steps(acceptDialog(), click(button("Cancel order")), see("Status: Cancelled"))),
			named("shipping an order", signIn("staff"), placeOrder("Glass Teapot"), steps(
				see("Status: Pending"), click(button("Ship order")), see("Status: Shipped"))),
			named("a cancelled order stays cancelled", signIn("staff"), steps(
				open("/orders?q=gate"), click(link("View").inRow("Gatehouse")), urlContains("/orders/1003"),
				reload(), see("Status: Cancelled"), hidden(button("Ship order")))),
		}},
	}
}

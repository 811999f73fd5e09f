package main

import (
	"fmt"
	"net/http"
)

const checksPerFile = 100

// apiCheck is one request, its status and one value of its JSON.
type apiCheck struct {
	call     call
	status   int
	path     string
	expected any
}

func apiFile(name string, nth func(i int) apiCheck) file {
	f := file{name: name}
	for i := range checksPerFile {
		c := nth(i)
		f.cases = append(f.cases, testCase{fmt.Sprintf("%s %d", name, i+1), steps(send(c.call), statusIs(c.status), jsonIs(c.path, c.expected))})
	}
	return f
}

func get(format string, args ...any) call { return call{url: fmt.Sprintf(format, args...)} }

func orderMugs(quantity int) call {
	return call{url: "/api/orders", signedIn: true, body: map[string]any{
		"recipient": "Reception", "phone": "5550100", "address": "5 Market Square", "region": "east", "delivery": "standard",
		"items": []map[string]int{{"product_id": 3, "quantity": quantity}},
	}}
}

func apiWorkload() workload {
	const products, mugCents = 20, 3500
	return workload{name: "api", fixture: "request", defect: "paging-skips", files: []file{
		apiFile("product", func(i int) apiCheck {
			return apiCheck{get("/api/products/%d", i%products+1), http.StatusOK, "id", i%products + 1}
		}),
		apiFile("missing-product", func(i int) apiCheck {
			return apiCheck{get("/api/products/%d", 1000+i), http.StatusNotFound, "code", "not_found"}
		}),
		apiFile("paging", func(i int) apiCheck {
			// Only the last ten turn the page, which keeps the control round short: Playwright restarts a worker at each failure.
			size, page := i%10+1, i/90+1
			return apiCheck{get("/api/products?page=%d&per_page=%d", page, size), http.StatusOK, "items[0].id", (page-1)*size + 1}
		}),
		apiFile("category", func(i int) apiCheck {
			category := []string{"desk", "kitchen", "outdoor"}[i%3]
			return apiCheck{get("/api/products?category=%s&per_page=%d", category, i/3+1), http.StatusOK, "items[0].category", category}
		}),
		apiFile("search", func(i int) apiCheck {
			keyword := []string{"piano", "teapot", "mug"}[i%3]
			return apiCheck{get("/api/products?q=%s&per_page=%d", keyword, i/3+1), http.StatusOK, "total", i % 3}
		}),
		apiFile("bad-page-size", func(i int) apiCheck {
			return apiCheck{get("/api/products?per_page=%d", 51+i), http.StatusBadRequest, "code", "malformed"}
		}),
		apiFile("signed-out", func(i int) apiCheck {
			return apiCheck{get("/api/orders/%d", 1001+i), http.StatusUnauthorized, "code", "signed_out"}
		}),
		apiFile("order", func(i int) apiCheck {
			read := call{url: fmt.Sprintf("/api/orders/%d", 1001+i%3), signedIn: true}
			return apiCheck{read, http.StatusOK, "status", []string{"shipped", "pending", "cancelled"}[i%3]}
		}),
		apiFile("new-order", func(i int) apiCheck {
			return apiCheck{orderMugs(i%99 + 1), http.StatusCreated, "total_cents", (i%99 + 1) * mugCents}
		}),
		apiFile("refused-order", func(i int) apiCheck {
			return apiCheck{orderMugs(100 + i), http.StatusUnprocessableEntity, "code", "invalid"}
		}),
	}}
}

package openapi

import (
	"strings"

	"sentinel/internal/tree"
)

func (r *reader) security(operation spot) [][]Scheme {
	requirements := operation.get("security")
	if requirements.absent() {
		requirements = r.root.get("security")
	}
	if !r.expect(requirements, tree.List) {
		return nil
	}
	var ways [][]Scheme
	for requirement := range requirements.children() {
		if !r.expect(requirement, tree.Map) {
			continue
		}
		if len(requirement.Members) == 0 {
			return nil
		}
		var way []Scheme
		for named := range requirement.children() {
			way = append(way, r.scheme(named))
		}
		ways = append(ways, way)
	}
	return ways
}

func (r *reader) scheme(named spot) Scheme {
	at := r.child(r.root.get("components").get("securitySchemes"), named.key)
	if at.absent() {
		at = r.child(r.root.get("securityDefinitions"), named.key)
	}
	at = r.follow(at)
	scheme := Scheme{Name: named.key, Type: "other"}
	kind := strings.ToLower(at.text("type"))
	if kind == "http" {
		kind = strings.ToLower(at.text("scheme"))
	}
	switch kind {
	case "basic":
		scheme.Type = "basic"
	case "bearer", "oauth2", "openidconnect":
		scheme.Type = "bearer"
	case "apikey":
		scheme.Type, scheme.In, scheme.Key = "apiKey", placeOf(at), at.text("name")
	}
	if at.absent() {
		r.warn(r.root, "the security scheme %q is used but not defined; its operations are taken to need credentials",
			"安全方案 %q 被使用但没有定义；相关接口按需要凭据处理", named.key)
	}
	return scheme
}

package demo

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
)

const jsonType = "application/json"

// readJSON refuses unknown fields, wrong types and nulls, as the OpenAPI document does.
func readJSON[T any](s *shop, v *visit) (T, error) {
	var value T
	var plain any
	body, err := io.ReadAll(v.r.Body)
	if err != nil || json.Unmarshal(body, &plain) != nil || slipsThrough(plain, s.rules.refusesUnknownFields) {
		return value, errMalformed
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	if s.rules.refusesUnknownFields {
		decoder.DisallowUnknownFields()
	}
	err = decoder.Decode(&value)
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); err != nil && (!wrongType || s.rules.refusesWrongTypes) {
		return value, errMalformed
	}
	return value, nil
}

// slipsThrough finds what encoding/json would let in: a null, or a field's name in another letter case.
func slipsThrough(value any, checkNames bool) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, func(one any) bool { return slipsThrough(one, checkNames) })
	case map[string]any:
		for name, member := range value {
			if (checkNames && name != strings.ToLower(name)) || slipsThrough(member, checkNames) {
				return true
			}
		}
	}
	return value == nil
}

type problemBody struct {
	Code    string            `json:"code"`
	Message string            `json:"message"`
	Fields  map[string]string `json:"fields,omitempty"`
}

func (s *shop) sendProblem(v *visit, err error) {
	p := asProblem(err)
	fields := map[string]string{}
	for name, text := range p.fields {
		fields[name] = text.In(v.language)
	}
	if p.status == http.StatusUnauthorized {
		v.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	v.sendJSON(p.status, s.rules.problemJSON(problemBody{p.code, p.text.In(v.language), fields}))
}

func (v *visit) sendJSON(status int, body any) {
	if body == nil {
		v.w.WriteHeader(status)
		return
	}
	v.w.Header().Set("Content-Type", cmp.Or(v.w.Header().Get("Content-Type"), jsonType))
	v.w.WriteHeader(status)
	_ = json.NewEncoder(v.w).Encode(body) // fails only when the client has gone
}

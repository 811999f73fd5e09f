package record

import (
	"maps"
	"slices"
	"strconv"
)

// OperationResult is what a run saw of one operation of a contract.
type OperationResult struct {
	Method   string      `json:"method"`
	Path     string      `json:"path"`
	Contract string      `json:"contract,omitempty"` // its file, if the run has several
	Statuses map[int]int `json:"statuses"`           // how often each was the answer
	// NotSeen lists documented statuses and ranges. "default" names no answer to look for, and is never among them.
	NotSeen      []string `json:"not_seen"`
	Undocumented []int    `json:"undocumented"`

	Documented int `json:"-"` // how many statuses and ranges are
}

// Answered reports whether any status began with this digit.
func (o *OperationResult) Answered(digit int) bool {
	for status := range o.Statuses {
		if status/100 == digit {
			return true
		}
	}
	return false
}

// Coverage adds up a run's operations.
type Coverage struct {
	Operations, Called, Succeeded, ServerErrors int
	Documented, Seen                            int // statuses
}

// Coverage is zero for a run that has no contract.
func (r *Results) Coverage() Coverage {
	total := Coverage{Operations: len(r.Operations)}
	for i := range r.Operations {
		operation := &r.Operations[i]
		total.Called += min(len(operation.Statuses), 1)
		if operation.Answered(2) {
			total.Succeeded++
		}
		if operation.Answered(5) {
			total.ServerErrors++
		}
		total.Documented, total.Seen = total.Documented+operation.Documented, total.Seen+operation.Documented-len(operation.NotSeen)
	}
	return total
}

// answers counts the statuses of each operation, in every phase and attempt.
type answers map[operationKey]map[int]int

type operationKey struct {
	contract int
	name     string
}

func (a answers) add(calls []Call) {
	for _, call := range calls {
		key := operationKey{call.Contract, call.Operation}
		if a[key] == nil {
			a[key] = map[int]int{}
		}
		a[key][call.Status]++
	}
}

func (a answers) operations(contracts []Contract) []OperationResult {
	var results []OperationResult
	for i, contract := range contracts {
		for _, operation := range contract.Operations {
			result := compareStatuses(operation, a[operationKey{i, operation.Method + " " + operation.Path}])
			if len(contracts) > 1 {
				result.Contract = contract.File
			}
			results = append(results, result)
		}
	}
	return results
}

func compareStatuses(operation Operation, seen map[int]int) OperationResult {
	result := OperationResult{Method: operation.Method, Path: operation.Path, Statuses: map[int]int{}, Undocumented: []int{}}
	maps.Copy(result.Statuses, seen)
	result.NotSeen = slices.DeleteFunc(append([]string{}, operation.Statuses...), func(key string) bool { return key == "default" })
	result.Documented = len(result.NotSeen)
	for _, status := range slices.Sorted(maps.Keys(seen)) {
		keys := []string{strconv.Itoa(status), strconv.Itoa(status/100) + "XX", "default"}
		if at := slices.IndexFunc(keys, func(key string) bool { return slices.Contains(operation.Statuses, key) }); at < 0 {
			result.Undocumented = append(result.Undocumented, status)
		} else {
			result.NotSeen = slices.DeleteFunc(result.NotSeen, func(key string) bool { return key == keys[at] })
		}
	}
	return result
}

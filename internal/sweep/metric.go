package sweep

import (
	"fmt"
	"maps"
	"slices"

	"github.com/podsim/podsim/internal/suggest"
)

// DefaultMetrics are measured when the user names none.
func DefaultMetrics() []string {
	return []string{"stations.*.received", "items.*.consumed", "stations.*.pods_received"}
}

// measure adds up the numbers at and below path in a decoded report; * stands for every member.
// It reports whether it found any: a report leaves out the items that a station has none of, so a
// missing last part counts as 0.
func measure(node any, path []string) (sum float64, found bool, err error) {
	object, isObject := node.(map[string]any)
	switch {
	case len(path) == 0 && !isObject:
		number, isNumber := node.(float64)
		return number, isNumber, nil
	case !isObject:
		return 0, false, nil
	case len(path) == 0:
		path = []string{"*"}
	}
	if member, ok := object[path[0]]; ok {
		return measure(member, path[1:])
	}
	names := slices.Sorted(maps.Keys(object)) // Floats must be added in one order.
	if path[0] != "*" {
		if len(path) == 1 {
			return 0, false, nil
		}
		return 0, false, fmt.Errorf("the report has no %q%s", path[0], suggest.Hint(path[0], names))
	}
	found = len(names) == 0
	for _, name := range names {
		part, ok, err := measure(object[name], path[1:])
		if err != nil {
			return 0, false, err
		}
		sum, found = sum+part, found || ok
	}
	return sum, found, nil
}

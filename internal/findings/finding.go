// Package findings says in plain words how a network behaves, and why.
//
// A [History] follows a world as it runs. [Survey] joins it to the world's
// present state, and the [Network] that results gives the findings and the limit
// of each route. Nothing here changes a world.
package findings

import (
	"fmt"

	"github.com/podsim/podsim/station"
)

// A Finding is one thing that a planner should know about a run.
type Finding struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Station and Item say what it is about, where that is one thing.
	Station string `json:"station,omitempty"`
	Item    string `json:"item,omitempty"`
	// Inferred means that it rests on timings that the game does not document.
	Inferred bool `json:"inferred,omitempty"`
}

// Severity says how much a finding matters.
type Severity string

// The severities, most serious first.
const (
	Problem Severity = "problem"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// A Code is the stable name of a kind of finding.
type Code string

// The codes.
const (
	ActionRefused       Code = "action-refused"
	BlueprintPartUnused Code = "blueprint-part-unused"
)

// A Limit is what keeps a route from carrying more.
type Limit string

// NameOf names a station that may have no name, or be gone.
func NameOf(id station.ID, name string) string {
	switch {
	case name != "":
		return name
	case id == 0:
		return "(no station)"
	}
	return fmt.Sprintf("station %d", id)
}

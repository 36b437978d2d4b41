package pod_test

import (
	"fmt"

	"github.com/podsim/podsim/pod"
)

// States are in order, so they can be compared.
func ExampleState() {
	for state := pod.AwaitingLaunch; state <= pod.Parking; state++ {
		fmt.Printf("%v: on the target's surface: %t\n", state, state > pod.Ascending)
	}
	// Output:
	// awaiting_launch: on the target's surface: false
	// ascending: on the target's surface: false
	// surface_transition: on the target's surface: true
	// descending: on the target's surface: true
	// parking: on the target's surface: true
}

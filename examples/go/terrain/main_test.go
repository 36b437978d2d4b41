package main

func Example() {
	main()
	// Output:
	// podsim_pod_splashed_down at x = 60, above the plateau: false
	// podsim_pod_touched_down at x = -30, above the plateau: true
}

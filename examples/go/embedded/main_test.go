package main

func Example() {
	main()
	// Output:
	// restored 1 pod and the game's own state
	// delivered 200 tea
}

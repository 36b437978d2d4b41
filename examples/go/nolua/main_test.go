package main

func Example() {
	main()
	// Output:
	// tick 150: pod.png at 10.0, -39.8
	// tick 200: pod.png at 10.0, -23.2
	// tick 250: pod.png at 10.0, -6.5
}

package main

func Example() {
	main()
	// Output:
	// quarry: 0 under way: 2000 yard: 3000
}

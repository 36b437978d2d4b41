package main

import "fmt"

func Example() {
	fmt.Println("the picture is filled:", ride().Opaque())
	// Output:
	// delivered 50 stone
	// the picture is filled: true
}

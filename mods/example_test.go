package mods_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/tidwall/gjson"

	"github.com/podsim/podsim/mods"
)

func ExampleLoad() {
	loaded, err := mods.Load(context.Background(), mods.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer loaded.Close()
	for _, pod := range loaded.Definitions.Pods {
		fmt.Println(pod.Name)
	}
	// Output: cargo-pod
}

// A mod can come from any file system, such as an embed.FS.
func ExampleRun() {
	mod := fstest.MapFS{
		"info.json": {Data: []byte(`{"name": "roomy", "version": "1.0.0", "factorio_version": "2.0"}`)},
		"data.lua":  {Data: []byte(`data.raw["cargo-pod"]["cargo-pod"].inventory_size = 40`)},
	}
	data, err := mods.Run(context.Background(), mods.Options{Mods: []mods.Source{{Path: "roomy", FS: mod}}})
	if err != nil {
		log.Fatal(err)
	}
	defer data.Close()
	const path = "cargo-pod.cargo-pod.inventory_size"
	site := data.Provenance(path).Field
	fmt.Println(gjson.GetBytes(data.Raw, path), "slots, set by", site.Mod, "on line", site.Line)
	// Output: 40 slots, set by roomy on line 1
}

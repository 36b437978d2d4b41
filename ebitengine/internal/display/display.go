// Package display runs tests inside an Ebitengine game, which alone can read pixels back.
package display

import (
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

type game struct {
	tests  *testing.M
	status int
}

func (g *game) Update() error {
	g.status = g.tests.Run()
	return ebiten.Termination
}

func (*game) Draw(*ebiten.Image)         {}
func (*game) Layout(int, int) (int, int) { return 16, 16 }

// Main is the body of a TestMain. With no display it skips every test, and says so.
func Main(tests *testing.M) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		fmt.Println("skipped: these tests need a display; run them under xvfb-run")
		return
	}
	g := &game{tests: tests}
	if err := ebiten.RunGame(g); err != nil {
		fmt.Println(err)
		g.status = 1
	}
	os.Exit(g.status)
}

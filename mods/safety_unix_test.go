//go:build unix

package mods_test

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/podsim/podsim/mods"
)

func TestANamedPipeDoesNotHoldUpALoad(t *testing.T) {
	folder := files{"info.json": info("m", "1.0.0")}.onDisk(t)
	require.NoError(t, syscall.Mkfifo(filepath.Join(folder, "data.lua"), 0o600))
	assert.Contains(t, failure(t, mods.Options{Mods: []mods.Source{{Path: folder}}}).Message, "not an ordinary file")
}

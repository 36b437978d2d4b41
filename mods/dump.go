package mods

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/podsim/podsim/internal/problem"
	"github.com/podsim/podsim/internal/textfile"
)

func readDump(path string, bytesMax int64) ([]byte, error) {
	raw, err := textfile.Read(path, bytesMax)
	line := 0
	if err == nil {
		line, err = validateDump(raw)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, Problems{{Severity: problem.Error, Code: "bad-dump", File: path, Line: line, Message: strings.TrimPrefix(err.Error(), path+": ")}}
	}
	return raw, nil
}

// validateDump says why raw is not a JSON object, and on which line.
func validateDump(raw []byte) (line int, err error) {
	if !json.Valid(raw) {
		err = json.Unmarshal(raw, new(json.RawMessage))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line = 1 + bytes.Count(raw[:syntax.Offset], []byte("\n"))
		}
		return line, fmt.Errorf("not valid JSON: %w", err)
	}
	if bytes.TrimSpace(raw)[0] != '{' {
		return 1, errors.New("expected an object of prototype types, as factorio --dump-data writes")
	}
	return 0, nil
}

package sim

import (
	"io"
	"math"

	"github.com/fxamacker/cbor/v2"
)

// Encode writes a value as CBOR, such that equal values give equal bytes.
func Encode(w io.Writer, value any) error {
	mode, err := cbor.EncOptions{Sort: cbor.SortCanonical, NilContainers: cbor.NilContainerAsEmpty}.EncMode()
	if err != nil {
		return err
	}
	return mode.NewEncoder(w).Encode(value)
}

// Decode is the reverse of Encode.
func Decode(data []byte, value any) error {
	mode, err := cbor.DecOptions{MaxArrayElements: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	if err != nil {
		return err
	}
	return mode.Unmarshal(data, value)
}

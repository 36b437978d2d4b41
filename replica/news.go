package replica

import (
	"sync"

	"github.com/fxamacker/cbor/v2"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/netcode"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/pod/landing"
	"github.com/podsim/podsim/station"
)

// newsBytesMax bounds one piece of news, which a baseline is. It is room for about a million pods.
const newsBytesMax = 256 << 20

// news is all that a client must not miss. The first on a connection is the
// baseline, which holds everything; the rest hold only changes.
type news struct {
	_    struct{} `cbor:",toarray"`
	Tick int64
	// World is a worldNews and Ground a groundNews, or null. Each is encoded once for all who get it.
	World, Ground cbor.RawMessage
	Seat          *seatNews
}

// worldNews is the same for all players of a force.
type worldNews struct {
	Surfaces   delta[string, Surface]                `cbor:",omitzero"`
	Stations   delta[station.ID, Station]            `cbor:",omitzero"`
	Bays       delta[station.BayID, Bay]             `cbor:",omitzero"`
	Pods       delta[pod.ID, Pod]                    `cbor:",omitzero"`
	Containers delta[station.ContainerID, Container] `cbor:",omitzero"`
	Events     []podsim.Event                        `cbor:",omitempty"`
}

func (n *worldNews) empty() bool {
	return n.Surfaces.empty() && n.Stations.empty() && n.Bays.empty() && n.Pods.empty() && n.Containers.empty() && len(n.Events) == 0
}

// groundNews is the same for all players on a surface.
type groundNews struct {
	// Whole replaces all that was known, as when the player comes to a surface.
	Whole bool `cbor:",omitempty"`
	// Setups are the physics of each kind of pod, by its name, waves included.
	Setups map[string]landing.Setup `cbor:",omitempty"`
	Solids delta[int64, solid]      `cbor:",omitzero"`
	Drop   []netcode.ID             `cbor:",omitempty"`
	Put    []placement              `cbor:",omitempty"`
}

func (n *groundNews) empty() bool {
	return !n.Whole && n.Solids.empty() && len(n.Setups)+len(n.Drop)+len(n.Put) == 0
}

// A placement is the whole state of a pod's body, or else of a tug.
type placement struct {
	ID   netcode.ID
	Body *landing.Body `cbor:",omitempty"`
	Tug  *landing.Tug  `cbor:",omitempty"`
}

// seatNews is for one player.
type seatNews struct {
	Name, Force string
	Admin       bool
	Surface     string
	Riding      pod.ID
	Answers     []answer
}

// An answer is an Answer as it travels and is saved.
type answer struct {
	Number uint64
	Result podsim.Result `cbor:",omitzero"`
	// Refusal is the error's text, and Kind its place in refusals, from 1.
	Refusal string `cbor:",omitempty"`
	Kind    int    `cbor:",omitempty"`
}

// refusals numbers the kinds of refusal. Only add to it.
var refusals = [...]error{podsim.ErrNotFound, podsim.ErrInvalid, podsim.ErrNotReady, podsim.ErrNoRoom, podsim.ErrNoStock, podsim.ErrForbidden}

// A remoteError is an error of the other side's, in its words.
type remoteError struct {
	kind error
	text string
}

func (e *remoteError) Error() string { return e.text }
func (e *remoteError) Unwrap() error { return e.kind }

// The encoding is lossless, and equal values give equal bytes.
var (
	encoding, _ = cbor.CoreDetEncOptions().EncMode()
	decoding, _ = cbor.DecOptions{MaxArrayElements: 1 << 24, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

func encode(value any) []byte {
	data, err := encoding.Marshal(value)
	if err != nil {
		panic("replica: news is not plain data: " + err.Error())
	}
	return data
}

// A part is encoded by the first writer that needs it, so the tick does not pay for that.
type part func() cbor.RawMessage

// partOf returns nil if there is nothing to tell.
func partOf(value interface{ empty() bool }) part {
	if value.empty() {
		return nil
	}
	return sync.OnceValue(func() cbor.RawMessage { return encode(value) })
}

func (p part) bytes() cbor.RawMessage {
	if p == nil {
		return nil
	}
	return p()
}

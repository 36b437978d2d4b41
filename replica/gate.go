package replica

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"sync"

	"github.com/podsim/podsim/internal/netcode"
)

// Serve talks to one client until it leaves or ctx ends, and closes the
// connection. address names the client's machine, for the limit on connections.
// It may be called from any number of goroutines.
func (s *Server) Serve(ctx context.Context, conn Conn, address string) {
	if !s.door.enter(address) {
		hangUp(conn, &ending{code: CloseBusy, reason: "the server has too many connections"})
		return
	}
	defer s.door.leave(address)
	s.serve(ctx, conn)
}

func (s *Server) serve(ctx context.Context, conn Conn) {
	l := &link{conn: conn, letters: make(chan letter, lettersMax)}
	l.ctx, l.end = context.WithCancelCause(ctx)
	defer l.end(nil)
	seat, err := s.greet(l)
	if err != nil {
		hangUp(conn, err)
		return
	}
	if waiting := seat.knocking.Swap(l); waiting != nil {
		waiting.end(dismissal(ErrReplaced, ""))
	}
	var listening sync.WaitGroup
	listening.Go(func() { l.end(l.listen()) })
	l.end(l.speak())
	hangUp(conn, context.Cause(l.ctx))
	listening.Wait()
}

// greet reads the hello. Until the token has passed, a client learns nothing but the protocol's version.
func (s *Server) greet(l *link) (*seat, error) {
	kind, data, err := read(l.ctx, l.conn, helloTimeout, netcode.RequestBytesMax)
	if err != nil {
		return nil, err
	}
	var version struct{ Version int }
	if kind != netcode.KindHello || netcode.Decode(data, &version) != nil {
		return nil, violation("the first message must be a hello")
	}
	if version.Version != netcode.Version {
		return nil, dismissal(ErrVersion, fmt.Sprintf(": its protocol is version %d, and yours is %d", netcode.Version, version.Version))
	}
	var hello netcode.Hello
	if err := netcode.Decode(data, &hello); err != nil {
		return nil, violation(err.Error())
	}
	seat := s.seatFor(hello.Token)
	switch {
	case seat == nil:
		return nil, dismissal(ErrToken, "")
	case hello.Mods != s.options.Mods && hello.Mods != "" && s.options.Mods != "":
		return nil, dismissal(ErrContent, fmt.Sprintf(": it has %s, and you have %s", s.options.Mods, hello.Mods))
	case hello.Content != s.content:
		return nil, dismissal(ErrContent, fmt.Sprintf(
			": what they define has the hash %.12s there and %.12s here, so a file or a setting differs", s.content, hello.Content))
	}
	l.session = hello.Session
	return seat, nil
}

// seatFor takes the same time whichever token it is, and however nearly right.
func (s *Server) seatFor(token string) (found *seat) {
	digest := sha256.Sum256([]byte(token))
	for _, seat := range s.seats {
		if subtle.ConstantTimeCompare(digest[:], seat.digest[:]) == 1 {
			found = seat
		}
	}
	return found
}

package replica

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/netcode"
	"github.com/podsim/podsim/pod/flight"
)

// ClientOptions say how to reach a server. [ParseLink] makes them from a join link.
type ClientOptions struct {
	// Dial opens a connection. It is called again whenever that breaks.
	Dial  func(ctx context.Context) (Conn, error)
	Token string
	// Mods is compared with [ServerOptions.Mods], unless either is empty.
	Mods string
}

// ErrClosed is a client's error once it has been closed.
var ErrClosed = errors.New("the client is closed")

// A Client is one player's copy of a server's world. If its connection breaks it
// reconnects by itself, for up to a minute. It must not be used by two goroutines at once.
//
// The slices that its methods return must not be changed.
type Client struct {
	content  *podsim.Content
	arrivals <-chan arrival
	started  time.Time
	// ctx ends, with the reason as its cause, when the client can do no more.
	ctx  context.Context
	end  context.CancelCauseFunc
	done chan struct{}

	// outbox is nil while there is no connection.
	outbox chan<- []byte
	seat   seatNews
	tables
	prediction
	events []podsim.Event
	stats  Stats

	// orders await their answers, oldest first. The first sent of them have gone out on this connection.
	orders    [][]byte
	sent      int
	lastOrder uint64
	answers   []Answer
	wish      *netcode.Watch
	// limiter keeps orders and wishes, with the inputs, under the server's limit on messages.
	limiter *rate.Limiter
}

// Join connects to a server and waits for its world. The content must equal the
// server's. ctx bounds only the joining: end the client with Close.
func Join(ctx context.Context, content *podsim.Content, options ClientOptions) (*Client, error) {
	if options.Dial == nil {
		return nil, errors.New("the options have no Dial")
	}
	hello := netcode.Hello{Version: netcode.Version, Token: options.Token, Content: content.Hash(), Mods: options.Mods, Session: rand.Uint64()}
	d := &dialer{options.Dial, netcode.Encode(netcode.KindHello, hello), make(chan arrival, 16*lettersMax)}
	c := &Client{
		content: content, arrivals: d.arrivals, started: time.Now(), done: make(chan struct{}),
		limiter: rate.NewLimiter(messagesPerSecond/4, 2*ordersMax),
	}
	c.ctx, c.end = context.WithCancelCause(context.Background())
	go func() {
		defer close(c.done)
		c.end(d.run(c.ctx))
	}()
	select {
	case baseline := <-c.arrivals:
		c.receive(baseline)
	case <-ctx.Done():
		c.end(ctx.Err())
	case <-c.done:
	}
	if err := c.Err(); err != nil {
		<-c.done
		return nil, err
	}
	return c, nil
}

// Close leaves the game. The player's pod goes on under its autopilot.
func (c *Client) Close() {
	c.end(ErrClosed)
	<-c.done
}

// Err returns why the client has stopped for good, or nil if it has not.
func (c *Client) Err() error { return context.Cause(c.ctx) }

// Step takes in what the server has sent, predicts up to the present, and sends the
// controls for the pod that the player rides. Call it every frame, at any frame rate.
//
// It returns the events of the player's force that have come since the last call,
// which are valid until the next. Those that happen while the client is
// disconnected do not come, though their results do.
func (c *Client) Step(controls flight.Controls) []podsim.Event {
	c.events, c.answers = c.events[:0], c.answers[:0]
	for range len(c.arrivals) {
		c.receive(<-c.arrivals)
	}
	if c.Err() != nil {
		c.outbox = nil
	}
	if in, send := c.follower.Step(packControls(controls), time.Since(c.started)); send {
		c.send(in.Append([]byte{netcode.KindInput}))
	}
	c.sendRequests()
	return c.events
}

// send reports whether a message is on its way.
func (c *Client) send(message []byte) bool {
	select {
	case c.outbox <- message:
		c.stats.BytesSent += int64(len(message))
		return true
	default:
		return false
	}
}

func (c *Client) receive(a arrival) {
	c.stats.BytesReceived += int64(a.bytes)
	var err error
	switch {
	case c.Err() != nil:
	case a.snapshot != nil:
		err = c.follower.Receive(a.snapshot, a.at.Sub(c.started))
		c.stats.SnapshotBytes = a.bytes
	case a.news != nil:
		if a.outbox != nil {
			c.outbox, c.sent, c.tables, c.prediction = a.outbox, 0, tables{}, prediction{}
			c.follower.Advance(a.news.tick, netcode.Controls{})
			c.stats.Connections++
		}
		err = c.learn(a.news)
	default:
		c.outbox = nil
	}
	if err != nil {
		c.end(garbled(err))
	}
}

func (c *Client) learn(n *decodedNews) error {
	for _, p := range n.world.Pods.Put {
		if err := c.content.CheckFlight(p.Flight); err != nil {
			return err
		}
	}
	c.apply(&n.world)
	c.events = append(c.events, n.world.Events...)
	if n.seat != nil {
		c.seat = *n.seat
		c.settleOrders(n.seat.Answers)
	}
	return c.place(&n.ground, n.tick, c.seat.Riding)
}

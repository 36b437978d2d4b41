package replica

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/netcode"
)

const (
	helloTimeout = 5 * time.Second
	writeTimeout = 5 * time.Second
	// readTimeout needs no pings, since both sides speak twenty times a second.
	readTimeout = 25 * time.Second

	messagesPerSecond, messagesBurst = 120, 240
	ordersMax                        = 16 // In one tick, and so awaiting an answer.
	lettersMax                       = 64
)

// A link is the server's end of one connection. Its reader and writer do all
// that can block, and the tick only touches the mailbox and the queue.
type link struct {
	conn    Conn
	session uint64
	letters chan letter
	// ctx ends, with an *ending as its cause, when the link should close.
	ctx context.Context
	end context.CancelCauseFunc

	mu      sync.Mutex
	mailbox mailbox

	// The rest belongs to the tick.
	inbox   netcode.Inbox
	feed    netcode.Feed
	heardAt int64
	// steered is the Sequence of the last input given to the world.
	steered uint32
	// told is what the client knows of its seat, and ground the surface whose physics it has.
	told   *seatNews
	ground *ground
	own    netcode.ID
}

// A mailbox holds what has come since the last tick.
type mailbox struct {
	inputs []timedInput
	orders []numberedOrder
	watch  *netcode.Watch
}

type timedInput struct {
	netcode.Input
	at time.Time
}

// A numberedOrder has an err instead of an order if that could not be read.
type numberedOrder struct {
	number uint64
	order  podsim.Order
	err    error
}

// A letter is a snapshot, or else news.
type letter struct {
	snapshot      []byte
	tick          int64
	world, ground part
	seat          *seatNews
}

// An ending is why a link closes. With a farewell, the client is told not to come back.
type ending struct {
	code     CloseCode
	reason   string
	farewell error
	detail   string
}

func (e *ending) Error() string { return e.reason }

func violation(reason string) *ending { return &ending{code: ClosePolicy, reason: reason} }

func dismissal(farewell error, detail string) *ending {
	return &ending{ClosePolicy, farewell.Error(), farewell, detail}
}

// hangUp tells a client why, as far as it will listen, and closes the connection.
func hangUp(conn Conn, cause error) {
	e, ok := errors.AsType[*ending](cause)
	if !ok {
		e = &ending{code: CloseGoingAway}
	}
	if e.farewell != nil {
		goodbye := netcode.Goodbye{Cause: slices.Index(farewells[:], e.farewell), Reason: e.reason + e.detail}
		_ = write(context.Background(), conn, netcode.Encode(netcode.KindGoodbye, goodbye))
	}
	_ = conn.Close(e.code, e.reason) // There is nothing more to do for it.
}

func write(ctx context.Context, conn Conn, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return conn.Write(ctx, message)
}

// read returns the kind and the rest of the next message.
func read(ctx context.Context, conn Conn, patience time.Duration, bytesMax int) (byte, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	message, err := conn.Read(ctx)
	switch {
	case err != nil:
		return 0, nil, err
	case len(message) > bytesMax:
		return 0, nil, &ending{code: CloseTooBig, reason: "the message is too long"}
	case len(message) == 0:
		return 0, nil, violation(netcode.ErrMalformed.Error())
	}
	return message[0], message[1:], nil
}

// listen fills the mailbox until the connection fails or breaks a rule.
func (l *link) listen() error {
	limiter := rate.NewLimiter(messagesPerSecond, messagesBurst)
	for {
		// Not the link's context: ending that must leave the connection fit to say why.
		kind, data, err := read(context.Background(), l.conn, readTimeout, netcode.RequestBytesMax)
		if err != nil {
			return err
		}
		if !limiter.Allow() {
			return violation("too many messages")
		}
		l.mu.Lock()
		err = l.mailbox.post(kind, data)
		l.mu.Unlock()
		if err != nil {
			return violation(err.Error())
		}
	}
}

func (m *mailbox) post(kind byte, data []byte) error {
	switch kind {
	case netcode.KindInput:
		in := timedInput{at: time.Now()}
		err := in.Decode(data)
		if err == nil && len(m.inputs) < messagesBurst { // More pile up only while the server stands still.
			m.inputs = append(m.inputs, in)
		}
		return err
	case netcode.KindWatch:
		var watch netcode.Watch
		err := netcode.Decode(data, &watch)
		if err == nil {
			m.watch = &watch
		}
		return err
	case netcode.KindOrder:
		number, size := binary.Uvarint(data)
		if size <= 0 || number == 0 {
			return netcode.ErrMalformed
		}
		if len(m.orders) == ordersMax {
			return errors.New("too many orders in one tick")
		}
		order, err := podsim.UnmarshalOrder(data[size:])
		m.orders = append(m.orders, numberedOrder{number, order, err})
		return nil
	}
	return netcode.ErrMalformed
}

// collect swaps the mailbox for an emptied one.
func (l *link) collect(into *mailbox) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.mailbox, *into = mailbox{inputs: into.inputs[:0]}, l.mailbox
}

// send queues a letter. News is never dropped, so a client too slow for it must start afresh.
func (l *link) send(what letter) {
	select {
	case l.letters <- what:
	default:
		l.end(violation("the client is too slow"))
	}
}

// speak writes the letters until the link ends.
func (l *link) speak() error {
	for {
		select {
		case <-l.ctx.Done():
			return nil
		case what := <-l.letters:
			if err := l.deliver(what); err != nil {
				return err
			}
		}
	}
}

func (l *link) deliver(what letter) error {
	if what.snapshot != nil {
		return write(context.Background(), l.conn, what.snapshot)
	}
	rest := encode(news{Tick: what.tick, World: what.world.bytes(), Ground: what.ground.bytes(), Seat: what.seat})
	for len(rest) > 0 && l.ctx.Err() == nil {
		kind, size := netcode.KindNews, len(rest)
		if size >= netcode.ChunkBytesMax {
			kind, size = netcode.KindPart, netcode.ChunkBytesMax-1
		}
		if err := write(context.Background(), l.conn, append([]byte{kind}, rest[:size]...)); err != nil {
			return err
		}
		rest = rest[size:]
	}
	return nil
}

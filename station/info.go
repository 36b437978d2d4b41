package station

// Info is a station at one moment. It is a copy, which the caller may keep.
type Info struct {
	ID                       ID
	Name, Prototype, Quality string
	Kind                     Kind
	Force, Surface           string
	Position                 Position
	Settings                 Settings

	// Slots is the size of the main inventory with its bays and its limit (0
	// for a silo, which has no limit). SlotsUsed counts the room that is held
	// for inbound cargo too.
	Slots, SlotsUsed int
	// Bays counts the bays that have joined, and Hatches theirs and its own.
	Bays, Hatches int
	// Stock, Trash and Payload are the three compartments, one Stack for each
	// item and quality.
	Stock, Trash, Payload []Stack
	// Inbound is on its way, with room held. Queued is the part of Stock that
	// shipments wait to send.
	Inbound, Queued []Stack

	// Received and Sent are cargo by pod; Supplied and Consumed are what the
	// station's own flows have moved.
	Received, Sent, Supplied, Consumed []Stack
	PodsReceived, PodsSent             int64
	// PodsInbound counts the pods that are bound for the station.
	PodsInbound int
	// Sending and Receiving tell how hard the hatches work. A hatch that does
	// both counts in both, with all its use.
	Sending, Receiving HatchUse
	Queue              Queue
	// Delivery is the time from dispatch to unloading of the pods received.
	Delivery Histogram
	// Routes divides Received by where it came from.
	Routes []Route
	// Silo is the zero value for a hub or a pad.
	Silo SiloInfo
}

// A Route adds up what a station has received of one item from one other.
type Route struct {
	// Origin is zero for pods that came from no station, or outlived theirs.
	Origin              ID
	OriginName          string
	Item, Quality       string
	Count, Pods         int64
	FirstTick, LastTick int64
}

// HatchUse tells how hard a set of hatches has worked.
type HatchUse struct {
	// Hatches is how many there are, and Free how many are free now.
	Hatches, Free int
	// UsedTicks adds up the time that each was reserved or busy, and Ticks the
	// time that each existed.
	UsedTicks, Ticks int64
}

// Share returns the part of the time that the hatches were in use, from 0 to 1.
func (u HatchUse) Share() float64 {
	if u.Ticks == 0 {
		return 0
	}
	return float64(u.UsedTicks) / float64(u.Ticks)
}

// A Queue describes the pods that wait between the surfaces for a hatch.
type Queue struct {
	Length, LengthMax int
	// Pods counts those that had to wait, and Ticks adds up their waiting.
	// Ticks over the length of a run is the mean length of the queue.
	Pods, Ticks int64
}

// HatchInfo is a hatch at one moment. It is free when it is neither Busy nor
// Reserved.
type HatchInfo struct {
	// Number names the hatch within its station. It starts at 1 and is never
	// reused.
	Number int
	// Bay owns the hatch; zero for the station's own.
	Bay BayID
	// Position is the hatch's place on the surface.
	Position Position
	// Input and Output say whether it can receive and send at this station.
	Input, Output bool
	// Busy means that its timeout is running, Reserved that a pod claimed it.
	Busy, Reserved bool
}

// BayInfo describes a cargo bay.
type BayInfo struct {
	ID                 BayID
	Prototype, Quality string
	Force, Surface     string
	// Placed is false for a bay that was added by count. It then has its
	// station's position.
	Placed   bool
	Position Position
	// Station is the one that it has joined; zero if it has joined none.
	Station ID
}

// A SiloState is the game's name for a stage of the launch cycle.
type SiloState string

// The stages of a silo, in order.
const (
	BuildingRocket      SiloState = "building_rocket"
	CreateRocket        SiloState = "create_rocket"
	LightsBlinkingOpen  SiloState = "lights_blinking_open"
	DoorsOpening        SiloState = "doors_opening"
	DoorsOpened         SiloState = "doors_opened"
	RocketRising        SiloState = "rocket_rising"
	ArmsAdvance         SiloState = "arms_advance"
	RocketReady         SiloState = "rocket_ready"
	LaunchStarting      SiloState = "launch_starting"
	LaunchStarted       SiloState = "launch_started"
	EngineStarting      SiloState = "engine_starting"
	ArmsRetract         SiloState = "arms_retract"
	RocketFlying        SiloState = "rocket_flying"
	LightsBlinkingClose SiloState = "lights_blinking_close"
	DoorsClosing        SiloState = "doors_closing"
)

// SiloInfo is a silo's launch cycle at one moment.
type SiloInfo struct {
	State SiloState
	// Until is the tick on which that state ends; 0 while a rocket is ready.
	Until    int64
	Launches int64
	// Pod is the id of the pod on the rocket that is being launched, or 0.
	Pod uint64
	// ReadyTicks is the time spent with a rocket ready and nothing to launch,
	// and BuildingTicks the time spent waiting for parts. The rest of a
	// silo's time goes to its animations.
	ReadyTicks, BuildingTicks int64
	// CycleTicks is the shortest time from launch to launch, and BuildTicks
	// the time to craft one rocket (0 if it is always built).
	CycleTicks, BuildTicks int64
}

// ContainerInfo is cargo on the ground: a pod's container, or a spilled pile.
type ContainerInfo struct {
	ID ContainerID
	// Prototype is empty for a spilled pile.
	Prototype      string
	Force, Surface string
	Position       Position
	Stock          []Stack
	// Since is the tick on which it came down.
	Since int64
	// Unclaimed means that its alert has been raised.
	Unclaimed bool
}

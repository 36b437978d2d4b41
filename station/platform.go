package station

// A Schedule tells a platform where to go. It visits the stops in turn, for
// ever, by the shortest route.
type Schedule struct {
	Stops []Stop `json:"stops,omitempty"`
	// Speed is in km/s; zero means [Rules.PlatformSpeed].
	Speed float64 `json:"speed,omitempty"`
	// TripTicks, if set, is the time from any stop to the next, whatever the
	// distance.
	TripTicks int64 `json:"trip_ticks,omitempty"`
	// Paused holds the platform where it is, or at the end of its present trip.
	Paused bool `json:"paused,omitempty"`
}

// A Stop is one entry of a schedule.
type Stop struct {
	Location string `json:"location"`
	// Wait holds the platform until it is met. With none it leaves at once.
	Wait []Wait `json:"wait,omitempty"`
	// NoUnloading keeps the hub from serving requests and dropping cargo here.
	NoUnloading bool `json:"no_unloading,omitempty"`
}

// A Wait is one condition for leaving a stop. Conditions are joined by "and",
// which binds tighter than the "or" that Or asks for.
type Wait struct {
	Type WaitType `json:"type"`
	Or   bool     `json:"or,omitempty"`
	// Ticks is for WaitTime and WaitInactivity.
	Ticks int64 `json:"ticks,omitempty"`
	// Item and Quality are for WaitItemCount and the two single requests.
	Item    string `json:"item,omitempty"`
	Quality string `json:"quality,omitempty"`
	// Comparator is one of < <= = != >= > and compares the stock, drop slots
	// included, with Count. The game's ≤ ≠ ≥ work too.
	Comparator string `json:"comparator,omitempty"`
	Count      int64  `json:"count,omitempty"`
}

// A WaitType is the game's name for a wait condition.
type WaitType string

// The wait conditions.
const (
	WaitTime                   WaitType = "time"
	WaitInactivity             WaitType = "inactivity"
	WaitItemCount              WaitType = "item_count"
	WaitAllRequestsSatisfied   WaitType = "all_requests_satisfied"
	WaitAnyRequestNotSatisfied WaitType = "any_request_not_satisfied"
	WaitAnyRequestZero         WaitType = "any_request_zero"
	WaitAnyPlanetImportZero    WaitType = "any_planet_import_zero"
	WaitRequestSatisfied       WaitType = "request_satisfied"
	WaitRequestNotSatisfied    WaitType = "request_not_satisfied"
	WaitPassengerPresent       WaitType = "passenger_present"
	WaitPassengerNotPresent    WaitType = "passenger_not_present"
)

// A PlatformState is the game's name for what a platform is doing.
type PlatformState string

// The states of a platform.
const (
	WaitingForStarterPack PlatformState = "waiting_for_starter_pack"
	StarterPackRequested  PlatformState = "starter_pack_requested"
	StarterPackOnTheWay   PlatformState = "starter_pack_on_the_way"
	WaitingAtStation      PlatformState = "waiting_at_station"
	WaitingForDeparture   PlatformState = "waiting_for_departure"
	OnThePath             PlatformState = "on_the_path"
	NoSchedule            PlatformState = "no_schedule"
	NoPath                PlatformState = "no_path"
	Paused                PlatformState = "paused"
)

// PlatformInfo is a platform at one moment. Its name is also its surface's.
type PlatformInfo struct {
	Name  string `json:"name,omitempty"`
	Force string `json:"force,omitempty"`
	// Hub is zero until the platform has one.
	Hub   ID            `json:"hub,omitempty"`
	State PlatformState `json:"state"`
	// Since is the tick on which it entered that state.
	Since int64 `json:"since"`
	// Location is where it is stopped; empty while it travels. LastLocation
	// is where it is or last was.
	Location     string   `json:"location,omitempty"`
	LastLocation string   `json:"last_location,omitempty"`
	Schedule     Schedule `json:"schedule,omitzero"`
	// Stop is the index of the stop that it is at or bound for.
	Stop int `json:"stop"`
	// ArrivesAt is the tick on which its present trip ends, or 0.
	ArrivesAt int64 `json:"arrives_at"`
	// Trips counts finished trips, and TravelTicks all the time spent on them.
	Trips       int64 `json:"trips"`
	TravelTicks int64 `json:"travel_ticks"`
	// StarterPack names the item that it waits for, if it does.
	StarterPack string   `json:"starter_pack,omitempty"`
	Passengers  []string `json:"passengers,omitempty"`
}

// SurfaceInfo describes a surface.
type SurfaceInfo struct {
	Name string `json:"name,omitempty"`
	// Location is the planet that it belongs to, or where a platform is or
	// last was.
	Location string `json:"location,omitempty"`
	Platform bool   `json:"platform,omitempty"`
}

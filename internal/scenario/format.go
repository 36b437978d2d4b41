// Package scenario reads scenarios and runs them.
//
// A scenario describes a network of platforms and stations, and what happens
// to it over time. [Read] or [Parse] one, [Start] it on some content, move the
// [Run] on, and ask for its report.
//
// The comments on the format's types are also the descriptions in its JSON
// Schema, so they speak of fields by the names that users write.
package scenario

import "github.com/podsim/podsim/station"

// Format is the version of the scenario format.
const Format = 1

// DefaultDuration is how long a scenario runs if it does not say.
const DefaultDuration = 30 * Minute

// A Scenario is a network of platforms and stations, and what happens to it.
type Scenario struct {
	// Where an editor finds this schema. podsim ignores it.
	Schema string `json:"$schema,omitempty"`
	// The version of the format: 1.
	Format int `json:"format,omitempty"`
	// A title for the report.
	Name string `json:"name,omitempty"`
	// A note to yourself. podsim ignores it.
	Description string `json:"description,omitempty"`
	// How long to run. The default is 30m.
	Duration *Ticks `json:"duration,omitempty"`
	// Decides every random choice. The default is 1.
	Seed *uint64 `json:"seed,omitempty"`
	// Replaces timings that the game does not document.
	Rules *station.Rules `json:"rules,omitempty"`
	// Technologies that mods' control scripts find not yet researched. All others are.
	Unresearched []string `json:"unresearched,omitempty"`

	// Platforms at the start. Each has a surface of its own name.
	Platforms []Platform `json:"platforms,omitempty"`
	// Silos, hubs and pads at the start.
	Stations []Station `json:"stations,omitempty"`
	// Cargo and passengers sent by hand.
	Shipments []Shipment `json:"shipments,omitempty"`
	// Changes and faults, each at its own time.
	Actions []Action `json:"actions,omitempty"`

	source source
}

// Items counts items by name. Write "stone@rare" for a quality other than normal.
type Items map[string]int64

// A Platform is a space platform. Its hub is listed among the stations.
type Platform struct {
	// Also the name of its surface.
	Name string `json:"name"`
	// The default is "player".
	Force string `json:"force,omitempty"`
	// The planet or other place where it starts.
	At string `json:"at"`
	// The item that founds it. It then has no hub until a silo has sent one up. If no hub is listed for it, that is named NAME-hub.
	StarterPack string `json:"starter_pack,omitempty"`
	Travel
}

// Travel is where a platform goes, and how fast.
type Travel struct {
	// The stops, visited in turn for ever. With none the platform stays where it is.
	Schedule []Stop `json:"schedule,omitempty"`
	// In km/s. The default is rules.platform_speed.
	Speed *float64 `json:"speed,omitempty"`
	// The time from any stop to the next, instead of a speed.
	TripTime *Ticks `json:"trip_time,omitempty"`
	// Holds the platform where it is, or at the end of its trip.
	Paused *bool `json:"paused,omitempty"`
}

// A Stop is one entry of a schedule.
type Stop struct {
	// A planet or other place.
	At string `json:"at"`
	// Conditions for leaving, all of which must hold unless one has "or". With none it leaves at once.
	Wait []Wait `json:"wait,omitempty"`
	// False keeps the hub from serving requests and dropping cargo here.
	Unload *bool `json:"unload,omitempty"`
}

// A Wait is one condition for leaving a stop.
type Wait struct {
	// The game's name for the condition.
	Type station.WaitType `json:"type"`
	// Starts a new group of conditions, which is enough by itself.
	Or bool `json:"or,omitempty"`
	// For "time" and "inactivity".
	Time *Ticks `json:"time,omitempty"`
	// For "item_count", "request_satisfied" and "request_not_satisfied".
	Item string `json:"item,omitempty"`
	// How "item_count" compares the stock with count.
	Comparator Comparator `json:"comparator,omitempty"`
	// For "item_count".
	Count int64 `json:"count,omitempty"`
}

// A Comparator compares two numbers.
type Comparator string

// A Station is a silo, a hub or a landing pad.
type Station struct {
	// Unique among the stations.
	Name string `json:"name"`
	// Such as "rocket-silo", "space-platform-hub" or "cargo-landing-pad". Needed unless there is a blueprint.
	Prototype string `json:"prototype,omitempty"`
	// A blueprint string with one hub or pad. Its bays, requests and schedule are used.
	Blueprint string `json:"blueprint,omitempty"`
	// A planet, or a platform's name.
	Surface string `json:"surface"`
	// The default is the platform's force, or "player".
	Force string `json:"force,omitempty"`
	// The default is "normal".
	Quality string `json:"quality,omitempty"`
	// Its centre, in tiles.
	Position station.Position `json:"position,omitzero"`
	// Builds it even where its surface conditions fail.
	IgnoreConditions bool `json:"ignore_conditions,omitempty"`
	// Builds this many of the station, named NAME-1, NAME-2 and so on. Each has all the stock and flows given here.
	Copies *int `json:"copies,omitempty"`
	Bays
	// What it holds at the start. A silo's stock is the planet's store that loads it, and has no slot limit.
	Stock Items `json:"stock,omitempty"`
	Settings
}

// Bays are the cargo bays of a hub or pad.
type Bays struct {
	// A number of bays, taken to be joined.
	Count int `json:"bays,omitempty"`
	// Bays by position. One joins if it shares two tiles of edge with the station, or with a bay that has joined.
	Placed []PlacedBay `json:"placed_bays,omitempty"`
	// The default is "cargo-bay".
	BayPrototype string `json:"bay_prototype,omitempty"`
	// The default is "normal".
	BayQuality string `json:"bay_quality,omitempty"`
}

// A PlacedBay is a cargo bay at a place of its own.
type PlacedBay struct {
	// Tiles east of the station's centre.
	X float64 `json:"x"`
	// Tiles south of the station's centre.
	Y float64 `json:"y"`
	// The default is bay_prototype.
	Prototype string `json:"prototype,omitempty"`
	// The default is bay_quality.
	Quality string `json:"quality,omitempty"`
}

// Settings are what can be changed about a station once it stands.
type Settings struct {
	// Stocks that a hub or pad asks to have kept up.
	Requests []station.Request `json:"requests,omitempty"`
	// Groups of requests that are scaled or switched off as one. They add to the requests.
	Sections []station.Section `json:"sections,omitempty"`
	// Items a minute that are put in, as far as there is room.
	Supply map[string]Rate `json:"supply,omitempty"`
	// The stock at which each supply pauses, so that it leaves room for other items.
	SupplyLimit Items `json:"supply_limit,omitempty"`
	// Items a minute that are taken out, as far as there is stock.
	Demand map[string]Rate `json:"demand,omitempty"`
	// Closes the inventory's slots beyond this one. 0 is no limit.
	SlotLimit *int `json:"slot_limit,omitempty"`
	// Moves whatever is not requested to the trash or drop slots.
	TrashUnrequested *bool `json:"trash_unrequested,omitempty"`
	// Lets a hub serve other platforms' requests.
	ProvideToPlatforms *bool `json:"provide_to_platforms,omitempty"`
	// Stops the station from sending, as when a silo is frozen.
	Disabled *bool `json:"disabled,omitempty"`
	// Stops a silo from loading its stock for requests.
	Manual *bool `json:"manual,omitempty"`
	// A silo's speed with its modules. Without it, a silo starts with a rocket ready and the next is always built.
	CraftingSpeed *float64 `json:"crafting_speed,omitempty"`
	// A silo's bonus: 0.4 is +40%.
	Productivity *float64 `json:"productivity,omitempty"`
}

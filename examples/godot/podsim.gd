# One podsim world, through bridge.c. Orders, events and frames are dictionaries
# with the fields of their JSON. A call that fails logs why, and returns nothing useful.
extends Reference

enum { SOUND_PLAY = 1, SOUND_START, SOUND_STOP }

var _native = GDNative.new()
var _linked = false
var _content = 0
var _world = 0
var _recordings = {}
var _loops = {}


func open(options = {}, scenario = {"format": 1}, seed_number = 1) -> bool:
	var config = ConfigFile.new()
	for system in ["X11", "Server"]:
		config.set_value("entry", system, "res://libbridge.so")
		config.set_value("dependencies", system, [])
	var library = GDNativeLibrary.new()
	library.config_file = config
	_native.library = library
	_linked = _native.initialize()
	if _linked:
		_content = _call("load", [to_json(options)], 0)
	if _content:
		_world = _call("start", [_content, to_json(scenario), seed_number], 0)
	return _world != 0


func _notification(what):
	if what == NOTIFICATION_PREDELETE and _linked:
		_native.call_native("standard_varcall", "bridge_free", [_content, _world])
		_native.terminate() # This unloads the bridge. libpodsim keeps itself loaded.


func apply(order: Dictionary) -> Dictionary:
	return parse_json(_call("apply", [_world, to_json(order)], "{}"))


func advance(ticks: int) -> Array:
	var events = []
	for line in _call("advance", [_world, ticks], "").split("\n", false):
		events.append(parse_json(line))
	return events


func query(question: Dictionary):
	return parse_json(_call("query", [_world, to_json(question)], "null"))


func see(sight: Dictionary):
	var question = sight.duplicate()
	question.query = "frame"
	return query(question)


# Paints the frame that was last seen.
func paint(size: Vector2) -> Image:
	var image = Image.new()
	image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, _call("paint", [_world, int(size.x), int(size.y)], PoolByteArray()))
	return image


# Plays a frame's sounds from children of a node.
func play(sounds: Array, parent: Node):
	for sound in sounds:
		if sound.action == SOUND_STOP:
			if _loops.has(sound.loop):
				_loops[sound.loop].queue_free()
			_loops.erase(sound.loop)
			continue
		var player = AudioStreamPlayer.new()
		player.stream = _recording(int(sound.file), sound.action == SOUND_START)
		player.volume_db = linear2db(sound.volume)
		player.pitch_scale = sound.speed
		player.autoplay = true
		if sound.action == SOUND_START:
			_loops[sound.loop] = player
		else:
			player.connect("finished", player, "queue_free")
		parent.add_child(player)


func _recording(file: int, looped: bool) -> AudioStreamSample:
	var key = -file if looped else file
	if not _recordings.has(key):
		var bytes = StreamPeerBuffer.new()
		bytes.data_array = _call("audio", [_content, file], PoolByteArray())
		var stream = AudioStreamSample.new()
		if bytes.get_size() > 0:
			stream.format = AudioStreamSample.FORMAT_16_BITS
			stream.mix_rate = bytes.get_32()
			stream.stereo = bytes.get_32() == 2
			stream.loop_end = bytes.get_32()
			stream.loop_mode = AudioStreamSample.LOOP_FORWARD if looped else AudioStreamSample.LOOP_DISABLED
			stream.data = bytes.get_data(bytes.get_available_bytes())[1]
		_recordings[key] = stream
	return _recordings[key]


func _call(name: String, arguments: Array, on_failure):
	var result = _native.call_native("standard_varcall", "bridge_" + name, arguments)
	if result == null:
		push_error("podsim: " + _native.call_native("standard_varcall", "bridge_error", []))
		return on_failure
	return result

# Ride a pod down to verda, in Godot 3. Space sends another.
#
#     go build -buildmode=c-shared -o libpodsim.so ../../cmd/libpodsim
#     cc -shared -fPIC bridge.c -I../../cmd/libpodsim -L. -lpodsim -Wl,-rpath,'$ORIGIN' -o libbridge.so
#     godot3 --path .
extends Node2D

const SIZE = Vector2(640, 360)

var podsim = preload("res://podsim.gd").new()
var sight = {"surface": "verda", "y": -5}
var hub
var delivered = 0
var screen = ImageTexture.new()


func _ready():
	if not podsim.open():
		set_process(false)
		set_physics_process(false)
		get_tree().quit(1)
		return
	podsim.apply({"order": "add_platform", "name": "hauler", "at": "verda"})
	podsim.apply({"order": "add_station", "prototype": "cargo-landing-pad", "surface": "verda"})
	var stock = [{"item": "stone", "count": 2000}]
	hub = podsim.apply({"order": "add_station", "prototype": "space-platform-hub", "surface": "hauler", "stock": stock}).station
	drop()


func drop():
	var items = [{"item": "stone", "count": 50}]
	sight.pod = podsim.apply({"order": "ship", "from": hub, "to": {"surface": "verda"}, "items": items}).get("pod", 0)


func _unhandled_input(event):
	if event.is_action_pressed("ui_select"):
		drop()


# Godot's physics also runs 60 times a second.
func _physics_process(_delta):
	for event in podsim.advance(1):
		if event.event == "on_cargo_pod_delivered_cargo":
			delivered += event.cargo[0].count
			print("delivered %d %s" % [event.cargo[0].count, event.cargo[0].item])


func _process(_delta):
	sight.fraction = clamp(Engine.get_physics_interpolation_fraction(), 0, 1)
	var frame = podsim.see(sight)
	if frame:
		# frame.draws lists the sprites, for a game that would rather make its own nodes of them.
		screen.create_from_image(podsim.paint(SIZE), Texture.FLAG_FILTER)
		podsim.play(frame.sounds, self)
		update()


func _draw():
	draw_texture(screen, Vector2.ZERO)

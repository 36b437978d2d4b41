# Plays the example's scene at a fixed step, and saves one of its frames.
extends SceneTree

var game = preload("res://main.tscn").instance()


func _initialize():
	root.add_child(game)


func _idle(_delta):
	var players = 0
	for tick in range(1, 1501):
		game._physics_process(1.0 / 60)
		if tick % 30 == 0:
			game._process(0.5)
			players = max(players, game.get_child_count())
		if tick == 1050:
			game.podsim.paint(game.SIZE).save_png("res://frame.png")
	print("pad holds ", game.podsim.query({"query": "stations"})[0].stock[0].count)
	print("samples heard: ", players > 0 and game.get_child(0).stream.data.size() > 1000)
	print("a bad order gives ", game.podsim.apply({"order": "shp"}))
	quit()

# Loads each SpriteFrames resource, and compares what it says of every frame with the loose frame.
extends SceneTree


func read_json(path: String) -> Dictionary:
	var file := File.new()
	file.open(path, File.READ)
	return parse_json(file.get_as_text())


func read_image(path: String) -> Image:
	var image := Image.new()
	image.load(ProjectSettings.globalize_path(path))
	return image


# A server has no real textures, so the page's own file gives the pixels.
func shows(texture: AtlasTexture, expected: Image) -> bool:
	var cell := Image.new()
	cell.create(texture.get_width(), texture.get_height(), false, Image.FORMAT_RGBA8)
	cell.blit_rect(read_image(texture.atlas.resource_path), texture.region, texture.margin.position)
	return cell.get_size() == expected.get_size() and cell.get_data() == expected.get_data()


# Returns the number of frames that match, which stops at the first fault.
func check_sheet(stem: String, loose: Array) -> int:
	var frames: SpriteFrames = load("res://%s.godot3.tres" % stem)
	var sheet: Dictionary = read_json("res://%s.json" % stem).meta.celadon
	var count := 0
	for row in sheet.rows:
		for direction in sheet.directions:
			var tag := "%s_%d" % [row.name, direction]
			var seconds := frames.get_frame_count(tag) / frames.get_animation_speed(tag)
			if frames.get_animation_loop(tag) != row.loop or abs(seconds - row.seconds) > 0.001:
				return count
			for index in frames.get_frame_count(tag):
				if not shows(frames.get_frame(tag, index), read_image(loose[count])):
					return count
				count += 1
	return count


func _init() -> void:
	quit()
	var report := read_json("res://report.json")
	var total := 0
	for sheet in report.sheets:
		var loose := []
		for path in report.files:
			if path.begins_with(sheet.stem + "_frames/"):
				loose.append(path)
		var matched := check_sheet(sheet.stem.get_file(), loose)
		if matched != sheet.frames:
			printerr("%s is wrong at frame %d" % [sheet.stem.get_file(), matched])
			return
		total += matched
	print("Godot 3 read %d frames" % total)

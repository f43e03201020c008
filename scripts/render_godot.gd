extends SceneTree
## Draws scenes of a converted project, to look at them. After `godot --headless --import`:
##
##     godot --path OUT --script render_godot.gd -- SCENE.tscn PICTURE.png [SCENE PICTURE]...
##
## A scene with no current camera is framed from above, and one with no sky is given light.

const FRAMES := 8


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	for index in range(0, arguments.size(), 2):
		var scene: Node = load("res://" + arguments[index]).instantiate()
		root.add_child(scene)
		await process_frame
		var camera := root.get_camera_3d()
		if scene is Node3D and (camera == null or OS.has_environment("FRAME")):
			_frame(scene)
		if scene is Node3D and scene.get_world_3d().environment == null:
			_light(scene)
		for frame in FRAMES:
			await process_frame
		root.get_texture().get_image().save_png(arguments[index + 1])
		scene.free()
	quit()


func _frame(scene: Node3D) -> void:
	var bounds := AABB()
	for mesh: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false) + (
		[scene] if scene is MeshInstance3D else []
	):
		if mesh.is_visible_in_tree():
			var box := mesh.global_transform * mesh.get_aabb()
			if mesh.skin:
				# The box of a skinned mesh is that of its bind pose, so its first bone must place it.
				var skeleton: Skeleton3D = mesh.get_node(mesh.skeleton)
				var pose := skeleton.get_bone_global_pose(maxi(0, mesh.skin.get_bind_bone(0)))
				box = skeleton.global_transform * pose * mesh.skin.get_bind_pose(0) * mesh.get_aabb()
			bounds = bounds.merge(box) if bounds.has_surface() else box
	var size := maxf(bounds.size.length(), 0.01)
	var camera := Camera3D.new()
	camera.top_level = true
	camera.fov = 45
	camera.near = size / 100
	camera.far = size * 10
	scene.add_child(camera)
	camera.look_at_from_position(bounds.get_center() + Vector3(0.5, 0.45, 0.8) * size, bounds.get_center())
	camera.make_current()


func _light(scene: Node3D) -> void:
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	world.environment.ambient_light_color = Color(0.5, 0.5, 0.5)
	scene.add_child(world)
	var sun := DirectionalLight3D.new()
	sun.top_level = true
	sun.rotation_degrees = Vector3(-50, 20, 0)
	scene.add_child(sun)

using Cellstep;

using var world = new World();
using (var flat = new Landblock(new(0xA9B4, new TerrainDef()))) world.Publish(flat);
var ball = new Sphere(new(0, 0, 0.5f), 0.5f);
uint body = world.DefineShape(new(Radius: 0.5f, Height: 1) { StepDown = 1, Spheres = [ball] });

world.ApplyAll([
    new(1, new Spawn { Def = { Shape = body, Pose = new(0xA9B40001, new(10, 10, 0)) } }),
    new(2, new Spawn { Def = { Shape = body, Pose = new(0xA9B40001, new(20, 20, 0)) } }),
    new(1, new MoveToObject { Target = 2 }),
]);

for (bool arrived = false; !arrived;)
{
    world.Step();
    foreach (ref readonly Event e in world.Events()) arrived |= e.Kind == EventKind.MoveDone;
}

Vec3 at = world.Object(1)!.Value.Pose.Origin;
Console.WriteLine($"arrived at ({at.X:F1}, {at.Y:F1}) after {world.Info().Tick / 30.0:F1} s");

// A server shaped like ACE's: landblock groups tick in parallel, and then the physics steps once.
using Cellstep;

using var world = new ConcurrentWorld(new() { Rules = Rules.Shard });
var ball = new Sphere(new(0, 0, 0.5f), 0.5f);
var shapes = world.Exclusively(w => new Shapes(
    Body: w.DefineShape(new(Radius: 0.5f, Height: 1) { StepDown = 1, Spheres = [ball] }),
    Arrow: w.DefineShape(new(Radius: 0.1f, Height: 0.2f) { Spheres = [new(new(), 0.1f)] })));
ushort[] landblocks = [0x1010, 0x2020, 0x3030, 0x4040];
LandblockGroup[] groups = [.. landblocks.Select(id => new LandblockGroup(world, id, shapes))];

for (int tick = 0; tick < 30 * 20; ++tick)
{
    Parallel.ForEach(groups, group => group.Tick(tick));
    world.Step();
}

int arrivals = groups.Sum(group => group.Arrivals), kills = groups.Sum(group => group.Kills);
Console.WriteLine($"{arrivals} monsters reached their player, and {kills} were shot");

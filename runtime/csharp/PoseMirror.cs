using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Cellstep;

/// <summary>A copy of every pose. One thread at a time writes, and readers take no lock.</summary>
internal sealed class PoseMirror
{
    private readonly ConcurrentDictionary<uint, Entry> entries = new();

    public bool TryGet(uint id, out Pose pose)
    {
        if (entries.TryGetValue(id, out Entry? entry))
        {
            entry.Read(out pose);
            return true;
        }
        pose = default;
        return false;
    }

    public void Set(uint id, in Pose pose)
    {
        if (entries.TryGetValue(id, out Entry? entry)) entry.Write(pose);
        else entries[id] = new(pose);
    }

    public void Remove(uint id) => entries.TryRemove(id, out _);

    private record struct Words(ulong A, ulong B, ulong C, ulong D);

    /// <summary>
    /// A seqlock: the version is odd during a write, and a reader that saw it change reads again.
    /// Every access is volatile, which keeps them in order without a fence.
    /// </summary>
    private sealed class Entry
    {
        private uint version;
        private ulong a, b, c, d;

        public Entry(in Pose pose) => Write(pose);

        public void Write(in Pose pose)
        {
            Words words = Unsafe.BitCast<Pose, Words>(pose);
            Volatile.Write(ref version, version + 1);
            Volatile.Write(ref a, words.A);
            Volatile.Write(ref b, words.B);
            Volatile.Write(ref c, words.C);
            Volatile.Write(ref d, words.D);
            Volatile.Write(ref version, version + 1);
        }

        public void Read(out Pose pose)
        {
            Unsafe.SkipInit(out pose);
            ref Words words = ref Unsafe.As<Pose, Words>(ref pose);
            while (true)
            {
                uint before = Volatile.Read(ref version);
                words.A = Volatile.Read(ref a);
                words.B = Volatile.Read(ref b);
                words.C = Volatile.Read(ref c);
                words.D = Volatile.Read(ref d);
                if (before % 2 == 0 && before == Volatile.Read(ref version)) return;
                Thread.Yield();  // the writer may be waiting for this CPU
            }
        }
    }
}

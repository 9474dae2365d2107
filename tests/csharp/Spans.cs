// The arrays that lob points into stay in place while the collector moves all else, and cost no garbage once they fit.
using System;

static class Spans
{
    static LobCollider BallAt(float x) => new LobCollider { body = { position = { x = x } }, shape = Lob.Sphere(1) };

    static readonly LobProjectile[] target = { new LobProjectile { body = { position = { x = 20 } } } };
    static readonly LobProjectile[] shots = new LobProjectile[1000];
    static readonly LobScanHit[] hits = new LobScanHit[4];
    static LobWeapon rifle = new LobWeapon { launcher = { speed = 50 } };

    static void Check(bool holds, string claim)
    {
        if (!holds)
            throw new Exception("It is not so that " + claim);
    }

    static void CheckRefused<T>(Action call, string claim)
        where T : Exception
    {
        try
        {
            call();
        }
        catch (T)
        {
            return;
        }
        Check(false, claim);
    }

    static LobStatus Engage(LobWorld world, LobProjectile[] path) => Lob.Engage(ref rifle, path, ref world).shot.status;

    static void CheckWorlds(LobMemory walls, LobMemory friends)
    {
        LobWorld first = new LobWorld(), second = new LobWorld(), manned = new LobWorld();
        first.SetSolids(walls, new[] { BallAt(10) });
        second.SetSolids(walls, new[] { BallAt(-10), BallAt(-20), BallAt(-30) }); // outgrows the first block
        manned.SetAllies(friends, new[] { BallAt(10) });
        GC.Collect();
        Check(Engage(first, target) == LobStatus.Blocked && Engage(second, target) == LobStatus.Ok, "a solid blocks");
        Check(Engage(manned, target) == LobStatus.Blocked, "an ally blocks");
        Check(Engage(second, new[] { target[0], new LobProjectile() }) < 0, "a buffer's unwritten legs are refused");
        CheckRefused<InvalidOperationException>(() => first.SetAllies(walls, null), "a memory has one use");
    }

    static void CheckMissiles(LobMemory memory)
    {
        var missile = new LobMissile { shot = { body = { position = { x = -9 }, velocity = { x = 30 } } },
                                       dynamics = { dt = 0.02f } };
        var agent = new LobAgent { self = BallAt(0), speed = 1 };
        agent.SetMissiles(memory, new[] { missile });
        GC.Collect();
        LobMind mind = new LobMind();
        LobScan scan = new LobScan();
        LobWorld world = new LobWorld();
        Check(Lob.Steer(ref agent, ref mind, ref scan, null, ref world, 0.02f).threat == 0, "a missile is seen");
        Check(Lob.MissileStep(ref missile) == LobStatus.Ok && missile.age == 0.02f, "a missile needs no target");
    }

    static void CheckShortArrays(LobMemory memory)
    {
        var agent = new LobAgent { self = BallAt(0), speed = 1 };
        LobMind mind = new LobMind();
        LobWorld world = new LobWorld();
        LobScan scan;
        Lob.ScanBuild(out scan, memory, shots, 1);
        Action[] calls = {
            () => Lob.Steer(ref agent, ref mind, ref scan, new uint[999], ref world, 0.02f),
            () => Lob.Trace(ref agent.self.body, 1, 0.1f, new LobWaypoint[2], 3),
            () => Lob.Engage(ref rifle, target, 2, ref world),
            () => Lob.BestShot(ref rifle, new LobTarget[1], 2, ref world),
            () => Lob.AimBatch(new LobLauncher[1], 1, new LobBody[3], 3, new LobShot[2]),
        };
        foreach (Action call in calls)
            CheckRefused<ArgumentException>(call, "a short array is refused");
    }

    static int FirstHit(LobMemory memory, int start)
    {
        LobScan scan;
        LobCollider agent = BallAt(3000);
        Lob.ScanBuild(out scan, memory, shots.AsSpan(start), 1);
        return Lob.ScanQuery(ref scan, ref agent, 0, 0, hits).count == 1 ? hits[0].index : -1;
    }

    static void Main()
    {
        for (int i = 0; i < shots.Length; ++i)
            shots[i].body.position.x = 10 * i;
        using (LobMemory walls = new LobMemory(), friends = new LobMemory(), missiles = new LobMemory())
        {
            CheckWorlds(walls, friends);
            CheckMissiles(missiles);
        }
        using (var memory = new LobMemory())
        {
            LobScan stale;
            LobCollider agent = BallAt(3000);
            Lob.ScanBuild(out stale, memory, shots, 1);
            Check(FirstHit(memory, 0) == 300, "the scan finds its shot");
            long before = GC.GetAllocatedBytesForCurrentThread();
            Check(FirstHit(memory, 100) == 200, "a part of an array is a span");
            Check(GC.GetAllocatedBytesForCurrentThread() == before, "a scan makes no garbage");
            Check(Lob.ScanQuery(ref stale, ref agent, 0, 0, hits).count == 1, "a stale scan is the newer one");
            CheckShortArrays(memory);
        }
        CheckRefused<ArgumentException>(() => Lob.AimBatch(new LobLauncher[1], new LobBody[3], new LobShot[2]),
                                        "a short span is refused");
        Check(LobStatus.Blocked.Text().Contains("way"), "a status has its text");
    }
}

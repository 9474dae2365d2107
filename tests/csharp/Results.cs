// Prints what results.c prints, through the binding. Then it makes the same calls silently, and counts the garbage.
using System;
using System.Runtime.InteropServices;

static class Results
{
    static readonly LobVec3 up = new LobVec3(0, 1, 0);
    static readonly LobWaypoint[] points = new LobWaypoint[3];
    static readonly LobProjectile[] threats = new LobProjectile[1];
    static readonly LobMove[] moves = new LobMove[2];
    static readonly LobSighting[] memory = new LobSighting[2];
    static readonly LobScanHit[] hits = new LobScanHit[2];
    static readonly IntPtr room = Marshal.AllocHGlobal((int)Lob.ScanSize(1));
    static readonly IntPtr scratch = Marshal.AllocHGlobal(256);
    static readonly GCHandle pinnedThreats = GCHandle.Alloc(threats, GCHandleType.Pinned);
    static bool silent;

    static void Show<T>(T value) where T : struct
    {
        if (silent)
            return;
        var bytes = new byte[Marshal.SizeOf(value)];
        Marshal.StructureToPtr(value, scratch, false);
        Marshal.Copy(scratch, bytes, 0, bytes.Length);
        Console.WriteLine(BitConverter.ToString(bytes).Replace("-", ""));
    }

    static void ShowConstructors()
    {
        Show(Lob.Version());
        Show(Marshal.ReadByte(Lob.StatusText(LobStatus.Trapped)));
        Show(Lob.V3(1, 2, 3));
        Show(Lob.SolveQuadratic(1, -3, 1));
        Show(Lob.Capsule(new LobVec3(1, 2, 3), 0.5f));
        Show(Lob.Box(new LobVec3(1, 2, 3), new LobQuat { x = 4, y = 5, z = 6, w = 7 }));
        Show(Lob.Blast(up, 2, 3));
        Show(Lob.PhysicsDrag(0.3f));
        Show(Lob.PhysicsBox2dV2(0.02f, 0.3f));
        Show(Lob.PhysicsBox2dV3(0.02f, 4, 0.3f));
        Show(Lob.PhysicsGodot(0.02f, 0.3f));
        Show(Lob.PhysicsJolt(0.02f, 2, 0.3f));
        Show(Lob.PhysicsBullet(0.02f, 0.3f));
        Show(Lob.PhysicsChipmunk(0.02f, 0.3f));
        Show(Lob.PhysicsOde(0.02f, 0.3f));
        Show(Lob.PhysicsRapier(0.02f, 4, 0.3f));
        Show(Lob.PhysicsLoop(0.02f, LobStepOrder.DampMoveAccelerate, 0.9f));
    }

    static void ShowAiming(LobLauncher gun, LobCollider self)
    {
        var marksman = new LobMarksman { skill = 0.5f, spread = 0.2f };
        Show(Lob.Trace(ref self.body, 2, 0.001f, points, 3));
        Show(points[1]);
        Show(Lob.Estimate(points, 2, LobFit.Linear));
        Show(Lob.Advance(ref self.body, 2));
        Show((int)Lob.BodyCheck(ref self.body));
        Show(Lob.Intercept(up, 30, self.body.position, self.body.velocity));
        Show(Lob.AimRoute(ref gun, points, 2));
        Show(Lob.AimLanding(ref gun, ref self.body, new LobVec3(0, 0, 1), new LobVec3(0, 0, -1)));
        Show(Lob.AimOver(ref gun, ref self.body, new LobVec3(9, 6, 0)));
        Show(Lob.AimAlong(ref gun, new LobVec3(1, 2, 3)));
        Show(Lob.AimSkilled(ref gun, ref self.body, ref marksman, 7));
        Show(Lob.AimNearMiss(ref gun, ref self, up, 0.5f));
    }

    static void ShowDodging(LobCollider self)
    {
        var agility = new LobAgility { speed = 5, reach = 3, planeNormal = up };
        Show(Lob.Impact(ref threats[0], ref self, Lob.Forever));
        Show(Lob.ImpactPlane(ref threats[0], new LobVec3(0, -1, 0), up, 9));
        Show(Lob.ClosestApproach(ref threats[0].body, ref self.body, 9));
        Show(Lob.Dodge(ref threats[0], ref self, up, 9));
        Show(Lob.Evade(ref self, ref agility, threats, 1, 9, moves, 2));
        Show(moves[0]);
        moves[0] = new LobMove { direction = self.body.velocity, distance = 3 };
        agility = new LobAgility { speed = 2, margin = 1 };
        Show(Lob.MoveImpact(ref self, ref agility, ref moves[0], threats, 1, 9));

        var senses = new LobSenses { range = 9, reaction = 0.5f };
        Show((int)Lob.Sees(ref senses, up));
        Show(Lob.Notice(ref senses, memory, 2, 7, up));
        Show((int)Lob.SightingsTick(memory, 2, 0.125f));
        Show(memory[0]);

        LobScan scan;
        Show((int)Lob.ScanBuild(out scan, room, Lob.ScanSize(1), pinnedThreats.AddrOfPinnedObject(), 1, 9));
        Show(Lob.ScanQuery(ref scan, ref self, 1, 0, hits, 2));
        Show(hits[0]);
    }

    static void ShowAll()
    {
        var gun = new LobLauncher
        {
            speed = 30, acceleration = new LobVec3(0, -10, 0), physics = Lob.PhysicsPhysx(0.02f, 0.1f), barrel = 1
        };
        var self = new LobCollider { shape = Lob.Sphere(0.5f) };
        self.body = new LobBody { position = new LobVec3(25, 0, 0), velocity = new LobVec3(0, 0, 2) };
        LobShot shot = Lob.Aim(ref gun, ref self.body);
        threats[0] = Lob.ShotProjectile(ref gun, ref shot);
        ShowConstructors();
        ShowAiming(gun, self);
        ShowDodging(self);
    }

    static int Main()
    {
        long start = GC.GetAllocatedBytesForCurrentThread();
        ShowAll();
        silent = true;
        long before = GC.GetAllocatedBytesForCurrentThread();
        bool counterWorks = before > start; // printing makes garbage
        for (int i = 0; i < 1000; ++i)
            ShowAll();
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.Error.WriteLine("1000 rounds of every call made {0} bytes of garbage", garbage);
        return counterWorks && garbage == 0 ? 0 : 1;
    }
}

// lob's sweep on Unity's physics. Put the level on layers of its own, so that it leaves out the shooter and the target.
using System;
using UnityEngine;

public static class PhysicsSweep
{
    static readonly IntPtr pointer = Lob.SweepPointer(Sweep);

    // The layer mask travels as the context.
    public static LobWorld World(int layers) => new LobWorld { sweep = pointer, context = (IntPtr)layers,
                                                               stopsBlasts = 1 };

    // IL2CPP can call back only a static method with this attribute.
    [AOT.MonoPInvokeCallback(typeof(LobSweepFn))]
    static float Sweep(IntPtr layers, ref LobSweep sweep, ref LobVec3 normal)
    {
        const QueryTriggerInteraction solid = QueryTriggerInteraction.Ignore;
        Vector3 way = (Vector3)sweep.to - (Vector3)sweep.from;
        float length = way.magnitude;
        RaycastHit hit;
        if (length == 0 ||
            !(sweep.radius > 0
                  ? Physics.SphereCast(sweep.from, sweep.radius, way / length, out hit, length, (int)layers, solid)
                  : Physics.Raycast(sweep.from, way / length, out hit, length, (int)layers, solid)))
            return 1;
        normal = hit.normal;
        return Mathf.Min(hit.distance / length, 1);
    }
}

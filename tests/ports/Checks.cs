using System;
using System.Collections;
using System.Runtime.InteropServices;
using Vantage;

public static class Checks
{
    private static void Expect(bool truth, string what)
    {
        if (!truth) throw new InvalidOperationException("expected " + what);
    }

    private static void Throws<T>(Action action, string words) where T : Exception
    {
        try { action(); }
        catch (T exception)
        {
            Expect(exception.ToString().Contains(words), words + " in " + exception.Message);
            return;
        }
        Expect(false, "an exception about " + words);
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate Native.vtg_result Update(IntPtr user, ref Native.vtg_update update);

    private static Native.vtg_value ListOfText(string text)
    {
        var items = new Native.vtg_value[2];
        var list = new Native.vtg_value();
        Native.vtg_value_set_number(ref items[0], 7);
        Native.vtg_value_set_bytes(ref items[1], World.Bytes(text), (UIntPtr)text.Length);
        Native.vtg_value_set_list(ref list, ref items[0], (UIntPtr)2);
        return list;
    }

    private static void ValuesOutliveACollection(World world)
    {
        var list = ListOfText("kept");
        GC.Collect();
        for (int i = 0; i < 100000; i++) GC.KeepAlive(new byte[100]);
        world.Check(Native.vtg_param_set_p(world.Handle, World.Bytes("list"), ref list));
        Native.FreeCopies();
        world.LoadText("reader", "local list = require('vantage').params.list assert(list[1] == 7 and list[2] == 'kept') return {}");
    }

    private static void AClassWritesItsLens(World world)
    {
        Update update = (IntPtr user, ref Native.vtg_update shot) =>
        {
            Marshal.Copy(new[] { 0.75f }, 0, Native.vtg_update_lens(ref shot, World.Bytes("near_clip")), 1);
            shot.has_pivot = shot.answered;
            shot.pivot.z = 3;
            return Native.vtg_result.VTG_OK;
        };
        var definition = new Native.vtg_class();
        Native.vtg_class_init(ref definition, World.SizeOf(definition));
        definition.name = Marshal.StringToHGlobalAnsi("Near");
        definition.role = 4;
        definition.update = Marshal.GetFunctionPointerForDelegate(update);
        world.Check(Native.vtg_define(world.Handle, ref definition));
        Item camera = world.Create("Near");
        world.View.Activate(camera);
        world.Step(0.1);
        Expect(world.View.GetNumber("near_clip") == 0.75 && camera.GetNumber("boom_length") == 3, "a class's lens and pivot");
        GC.KeepAlive(update);
    }

    private static void AFaultIsPrinted(World world)
    {
        var printed = new System.IO.StringWriter();
        var before = Console.Error;
        Console.SetError(printed);
        world.LoadText("faulty", "return { update = function() error 'oops' end }");
        world.Step(0.1);
        Console.SetError(before);
        Expect(printed.ToString().Contains("oops"), "a fault on the console");
    }

    public static void Main()
    {
        foreach (var check in new Action<World>[] { ValuesOutliveACollection, AClassWritesItsLens, AFaultIsPrinted })
            using (var fresh = new World()) check(fresh);

        Expect((int)Native.vtg_value_sizeof() == Marshal.SizeOf<Native.vtg_value>(), "a value's size");
        var world = new World();
        string logged = null;
        world.Logged += text => logged = text;
        const string Source = "local vt = require 'vantage' print 'é' vt.notify 'ready' vt.FreeCamera { name = 'caméra', fov = 1 } return {}";
        Script script = world.LoadText("mine", Source);
        Item free = world.Find("caméra");
        Expect(logged == "é" && world.NextNotification() == "ready" && free.GetString("name") == "caméra", "UTF-8 text");
        script.ReloadText(Source.Replace("fov = 1", "fov = 2"));
        Throws<VantageException>(() => script.ReloadText("return {"), "mine:1:");
        Expect(free.GetNumber("fov") == 2, "the last good text");

        Item chase = world.Create("FlexiCam");
        chase.Set("target", world.Target("car"));
        chase.Set("offset", new float[] { 0, 0, 9 });
        world.Target("car").Place(1, 0, 0);
        world.View.Activate(chase);
        world.Step(0.1);
        byte[] save = world.Save();
        Expect(Math.Abs(world.View.Position[2] - 9) < 1e-4 && Math.Abs(world.View.Matrix[12] + 1) < 1e-4, "the view");
        world.View.Activate(free, 1);
        world.Step(0.1);
        Expect(world.View.GetBool("blending"), "a blend");
        world.Restore(save);
        Expect(world.View.GetItem("camera").Id == chase.Id, "the saved camera");

        free.Match(new float[] { 1, 2, 3 });
        world.View.Activate(free, new Hashtable { { "duration", 1 }, { "curve", new[] { 0, 0.9, 1 } } });
        world.Step(0.5);
        Expect(Math.Abs(world.View.GetNumber("blend_weight") - 0.9) < 1e-4, "a blend's options");
        world.View.FinishBlend();
        world.Step(0);
        Expect(((float[])world.View.Ray(640, 360)[0])[1] == 2 && world.View.Pack().Length == 24, "a match, and results");
        Item film = world.Create("Sequence");
        film.Set(new Hashtable { { "shots", new[] { new Hashtable { { "camera", chase }, { "duration", 4 } } } } });
        film.Play(1);
        Expect(film.Duration() == 4 && film.GetNumber("time") == 1, "a Sequence");
        Throws<VantageException>(() => film.Snap(), "expected a camera");

        Throws<VantageException>(() => chase.Set("fvo", 1), "fov");
        using (var other = new World()) Throws<VantageException>(() => other.View.Activate(chase), "another world");
        chase.Destroy();
        Throws<VantageException>(() => chase.GetNumber("fov"), "destroyed");
        world.Logged += text => world.Dispose();
        Throws<AggregateException>(() => script.ReloadText(Source), "own callback");
        world.Dispose();
        Throws<ObjectDisposedException>(() => free.Set("fov", 1), "World");
        Throws<ObjectDisposedException>(() => script.Poll(), "World");
        script.Dispose();
        Console.WriteLine("all is well");
    }
}

// Vantage for C#. `./dev dist csharp` fills in the methods and the declarations. Put the native library beside the program.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using static Vantage.Native;

namespace Vantage
{
    /// <summary>A call that the library refused. Nothing has changed.</summary>
    public sealed class VantageException : Exception
    {
        internal VantageException(string message) : base(message) { }
    }

    /// <summary>Cameras, targets, views and colliders. Use it from one thread at a time.</summary>
    public sealed class World : IDisposable
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void LogCallback(IntPtr user, int level, IntPtr message);

        private readonly LogCallback log;
        private IntPtr handle;
        private Exception thrown;

        /// <summary>Scripts' prints, warnings and faults. With no handler they go to the console's error stream. An exception
        /// from a handler comes out of the call that logged.</summary>
        public event Action<string> Logged;

        /// <summary>Right-handed, with +Y up and in metres, as MonoGame is. Clip depth runs from 0 to 1.</summary>
        public World()
        {
            var options = new vtg_options();
            vtg_options_init(ref options, SizeOf(options));
            log = Log;
            options.log = Marshal.GetFunctionPointerForDelegate(log);
            options.projection.zero_to_one = true;
            handle = vtg_world_create(ref options);
            if (handle == IntPtr.Zero) throw new VantageException("out of memory");
        }

        public static string Version => Text(vtg_version());

        /// <summary>For the calls in <see cref="Native"/>.</summary>
        public IntPtr Handle => handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(nameof(World));

        internal bool IsDisposed => handle == IntPtr.Zero;

        public View View => new View(this, vtg_default_view(Handle));

        public Target Target(string name) => new Target(this, Made(vtg_target(Handle, Bytes(name))));

        public Item Create(string className) => new Item(this, Made(vtg_create(Handle, Bytes(className), null, UIntPtr.Zero)));

        /// <summary>Null if nothing has that name.</summary>
        public Item Find(string name) => ItemOf(vtg_find(Handle, Bytes(name)));

        public Item AddBox(float[] min, float[] max) => new Item(this, Made(vtg_add_box_p(Handle, Exactly(3, min), Exactly(3, max))));

        /// <summary>Three floats for each vertex, and three indices for each triangle.</summary>
        public Item AddMesh(float[] xyz, uint[] indices) =>
            new Item(this, Made(vtg_add_mesh(Handle, xyz, (UIntPtr)(xyz.Length / 3), indices, (UIntPtr)(indices.Length / 3))));

        public Script Load(string path)
        {
            var options = ScriptOptions();
            return new Script(this, vtg_script_load(Handle, Bytes(path), ref options));
        }

        public Script LoadText(string name, string text)
        {
            var options = ScriptOptions();
            var bytes = Encoding.UTF8.GetBytes(text);
            return new Script(this, vtg_script_load_text(Handle, Bytes(name), bytes, (UIntPtr)bytes.Length, ref options));
        }

        public void Step(double seconds) => Check(vtg_world_step(Handle, seconds));

        public void SetParam(string name, double number)
        {
            var value = new vtg_value();
            vtg_value_set_number(ref value, number);
            Check(vtg_param_set_p(Handle, Bytes(name), ref value));
        }

        public void Emit(string name)
        {
            var nil = new vtg_value();
            Check(vtg_emit_p(Handle, Bytes(name), ref nil));
        }

        /// <summary>The name of the scripts' oldest unread notification, or null.</summary>
        public string NextNotification()
        {
            var value = new vtg_value();
            return vtg_next_notification(Handle, out var name, ref value) ? Text(name) : null;
        }

        public void PushKey(string key, bool down, int device = 0) => Check(vtg_push_key(Handle, Bytes(key), down, device));

        public void PushMouse(float dx, float dy, float x, float y) => Check(vtg_push_mouse(Handle, dx, dy, x, y, 0));

        public void PushWheel(float steps) => Check(vtg_push_wheel(Handle, steps, 0));

        public void PushAxis(string axis, float value, int device = 1) => Check(vtg_push_axis(Handle, Bytes(axis), value, device));

        public void PushTouch(long finger, vtg_touch_phase phase, float x, float y) => Check(vtg_push_touch(Handle, finger, phase, x, y, 0));

        public void PushLook(float yaw, float pitch, int device = 0) => Check(vtg_push_look(Handle, yaw, pitch, device));

        public void PushGyro(float[] rate, float[] gravity = null, int device = 1) =>
            Check(vtg_push_gyro_p(Handle, Exactly(3, rate), Exactly(3, gravity ?? new float[3]), device));

        public void Plot(string name, double number) => Check(vtg_plot(Handle, Bytes(name), number));

        public byte[] Save()
        {
            var blob = new vtg_blob();
            Check(vtg_world_save(Handle, ref blob));
            var bytes = new byte[(int)blob.size];
            Marshal.Copy(blob.data, bytes, 0, bytes.Length);
            return bytes;
        }

        public void Restore(byte[] save)
        {
            var pinned = GCHandle.Alloc(save, GCHandleType.Pinned);
            try { Check(vtg_world_restore(Handle, pinned.AddrOfPinnedObject(), (UIntPtr)save.Length)); }
            finally { pinned.Free(); }
        }

        public void Dispose()
        {
            if (vtg_world_busy(handle)) throw new InvalidOperationException("a world cannot end inside its own callback");
            vtg_world_destroy(handle);
            handle = IntPtr.Zero;
            GC.KeepAlive(log);
        }

        internal static UIntPtr SizeOf<T>(T value) => (UIntPtr)Marshal.SizeOf(value);

        internal static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        internal static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        internal static float[] Exactly(int count, float[] floats) =>
            floats.Length == count ? floats : throw new ArgumentException($"expected {count} floats, got {floats.Length}");

        internal Item ItemOf(ulong id) => id == 0 ? null : new Item(this, id);

        internal void Check(vtg_result result) => Check(result == vtg_result.VTG_OK);

        internal void Check(bool good)
        {
            var waiting = thrown;
            thrown = null;
            if (waiting != null) throw new AggregateException(waiting);
            if (!good) throw new VantageException(Text(vtg_last_error(Handle)));
        }

        private static vtg_script_options ScriptOptions()
        {
            var options = new vtg_script_options();
            vtg_script_options_init(ref options, SizeOf(options));
            return options;
        }

        private ulong Made(ulong id)
        {
            Check(id != 0);
            return id;
        }

        // An exception may not pass through the library.
        private void Log(IntPtr user, int level, IntPtr message)
        {
            try { (Logged ?? Console.Error.WriteLine)(Text(message)); }
            catch (Exception exception) { thrown = exception; }
        }
    }

    /// <summary>An object of any class. Using one that has been destroyed is an exception.</summary>
    public class Item
    {
        internal Item(World world, ulong id)
        {
            World = world;
            Id = id;
        }

        public World World { get; }

        public ulong Id { get; }

        public bool Exists => vtg_exists(World.Handle, Id);

        public void Set(string name, double number) => World.Check(vtg_set_number(World.Handle, Id, World.Bytes(name), number));

        public void Set(string name, bool flag) => World.Check(vtg_set_bool(World.Handle, Id, World.Bytes(name), flag));

        public void Set(string name, string text) => World.Check(vtg_set_string(World.Handle, Id, World.Bytes(name), World.Bytes(text)));

        public void Set(string name, Item other) => World.Check(vtg_set_object(World.Handle, Id, World.Bytes(name), IdOf(other)));

        public void Set(string name, float[] floats) =>
            World.Check(vtg_set_floats(World.Handle, Id, World.Bytes(name), floats, (UIntPtr)floats.Length));

        public double GetNumber(string name)
        {
            World.Check(vtg_get_number(World.Handle, Id, World.Bytes(name), out var number));
            return number;
        }

        public bool GetBool(string name)
        {
            World.Check(vtg_get_bool(World.Handle, Id, World.Bytes(name), out var flag));
            return flag;
        }

        public string GetString(string name)
        {
            World.Check(vtg_get_string(World.Handle, Id, World.Bytes(name), out var text));
            return World.Text(text);
        }

        public Item GetItem(string name)
        {
            World.Check(vtg_get_object(World.Handle, Id, World.Bytes(name), out var other));
            return World.ItemOf(other);
        }

        public float[] GetFloats(string name, int count)
        {
            var floats = new float[count];
            World.Check(vtg_get_floats(World.Handle, Id, World.Bytes(name), floats, (UIntPtr)count));
            return floats;
        }

        /// <summary>Runs any method by its name in the reference, and gives its results. A vector, a rotation or a transform
        /// is 3, 4 or 7 floats, a list is any other array, and a table, such as a blend, is a dictionary.</summary>
        public object[] Call(string method, params object[] arguments)
        {
            using (var values = new Values(this))
            {
                var given = values.Pack(arguments.Append(null));
                var results = new vtg_value();
                World.Check(vtg_call(World.Handle, Id, World.Bytes(method), ref given[0], (UIntPtr)arguments.Length, ref results));
                return values.Results(method, results);
            }
        }

        // The methods go here.

        internal ulong IdOf(Item other) =>
            other == null ? 0 : other.World == World ? other.Id : throw new VantageException("that object is of another world");
    }

    /// <summary>Something in the game that cameras follow.</summary>
    public sealed class Target : Item
    {
        internal Target(World world, ulong id) : base(world, id) { }

        public void Place(float x, float y, float z, float qx = 0, float qy = 0, float qz = 0, float qw = 1) =>
            World.Check(vtg_target_set_p(World.Handle, Id, new[] { x, y, z, qx, qy, qz, qw }));

        public void Teleport(float x, float y, float z) => World.Check(vtg_target_teleport_p(World.Handle, Id, new[] { x, y, z }));
    }

    /// <summary>What to render. A matrix's 16 floats are in the order of MonoGame's and System.Numerics' constructors.</summary>
    public sealed class View : Item
    {
        internal View(World world, ulong id) : base(world, id) { }

        public float[] Position => GetFloats("position", 3);

        public float[] Matrix => Read(vtg_view_matrix);

        public float[] Projection => Read(vtg_view_projection);

        public void Resize(float width, float height) => World.Check(vtg_view_resize(World.Handle, Id, width, height));

        /// <summary>Blends to the camera, or with no seconds cuts.</summary>
        public void Activate(Item camera, double seconds = 0) => Call("activate", camera, seconds);

        private float[] Read(Func<IntPtr, ulong, float[], vtg_result> call)
        {
            var matrix = new float[16];
            World.Check(call(World.Handle, Id, matrix));
            return matrix;
        }
    }

    /// <summary>Between C#'s values and the library's, for one call. It pins what they borrow.</summary>
    internal sealed class Values : IDisposable
    {
        private const uint AreBytes = 1 << 5; // VTG_BYTES
        private readonly List<GCHandle> pins = new List<GCHandle>();
        private readonly Item self;

        internal Values(Item self) => this.self = self;

        public void Dispose() => pins.ForEach(pin => pin.Free());

        internal vtg_value[] Pack(IEnumerable<object> items) => Pinned(items.Select(Pack).ToArray());

        internal object[] Results(string method, vtg_value list)
        {
            var listed = vtg_method_of(self.World.Handle, self.Id, World.Bytes(method));
            return Items(list).Select((result, index) =>
            {
                var described = new vtg_property();
                vtg_result_at(self.World.Handle, listed, (UIntPtr)index, ref described);
                return (described.flags & AreBytes) != 0 ? BytesOf(result) : Unpack(result);
            }).ToArray();
        }

        private static vtg_value[] Items(vtg_value list) => Enumerable.Range(0, (int)vtg_value_size(ref list))
            .Select(index => Marshal.PtrToStructure<vtg_value>(vtg_value_item(ref list, (UIntPtr)index))).ToArray();

        private static byte[] BytesOf(vtg_value value)
        {
            var bytes = new byte[(int)vtg_value_size(ref value)];
            Marshal.Copy(vtg_value_bytes(ref value), bytes, 0, bytes.Length);
            return bytes;
        }

        private static IntPtr AddressOf(Array pinned) => Marshal.UnsafeAddrOfPinnedArrayElement(pinned, 0);

        private T[] Pinned<T>(T[] array)
        {
            pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return array;
        }

        private vtg_value Pack(object given)
        {
            var value = new vtg_value();
            if (given is string) given = Encoding.UTF8.GetBytes((string)given);
            if (given is bool) vtg_value_set_bool(ref value, (bool)given);
            else if (given is Item) vtg_value_set_object(ref value, self.IdOf((Item)given));
            else if (given is byte[]) vtg_value_set_bytes(ref value, AddressOf(Pinned((byte[])given)), (UIntPtr)((byte[])given).Length);
            else if (given is float[] && new[] { 3, 4, 7 }.Contains(((float[])given).Length))
                vtg_value_set_floats(ref value, (float[])given, (UIntPtr)((float[])given).Length);
            else if (given is IDictionary)
            {
                var map = (IDictionary)given;
                var pairs = Pack(map.Keys.Cast<object>().SelectMany(key => new[] { key, map[key] }).Append(null));
                vtg_value_set_map(ref value, AddressOf(pairs), (UIntPtr)map.Count);
            }
            else if (given is IEnumerable)
            {
                var items = Pack(((IEnumerable)given).Cast<object>().Append(null));
                vtg_value_set_list(ref value, AddressOf(items), (UIntPtr)(items.Length - 1));
            }
            else if (given != null) vtg_value_set_number(ref value, Convert.ToDouble(given));
            return value;
        }

        private object Unpack(vtg_value value)
        {
            switch (vtg_value_type(ref value))
            {
                case vtg_type.VTG_NIL: return null;
                case vtg_type.VTG_BOOL: return vtg_value_bool(ref value);
                case vtg_type.VTG_INTEGER: return vtg_value_integer(ref value);
                case vtg_type.VTG_NUMBER: return vtg_value_number(ref value);
                case vtg_type.VTG_STRING: return Encoding.UTF8.GetString(BytesOf(value));
                case vtg_type.VTG_OBJECT: return self.World.ItemOf(vtg_value_object(ref value));
                case vtg_type.VTG_POINTER: return vtg_value_pointer(ref value);
                case vtg_type.VTG_LIST: return Items(value).Select(Unpack).ToArray();
                case vtg_type.VTG_MAP:
                    Func<int, object> item = index => Unpack(Marshal.PtrToStructure<vtg_value>(vtg_value_item(ref value, (UIntPtr)index)));
                    return Enumerable.Range(0, (int)vtg_value_size(ref value)).ToDictionary(pair => item(2 * pair), pair => item(2 * pair + 1));
                default:
                    var floats = new float[(int)vtg_value_floats(ref value, null, UIntPtr.Zero)];
                    vtg_value_floats(ref value, floats, (UIntPtr)floats.Length);
                    return floats;
            }
        }
    }

    /// <summary>A Lua personality. It ends with its world.</summary>
    public sealed class Script : IDisposable
    {
        private readonly World world;
        private IntPtr handle;

        internal Script(World world, IntPtr handle)
        {
            world.Check(handle != IntPtr.Zero);
            this.world = world;
            this.handle = handle;
        }

        /// <summary>For the calls in <see cref="Native"/>.</summary>
        public IntPtr Handle => world.Handle != IntPtr.Zero && handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(nameof(Script));

        /// <summary>The last fault or failed reload, or null.</summary>
        public string Error => World.Text(vtg_script_error(Handle));

        /// <summary>Reloads if a file has changed. A broken save changes nothing, and sets Error.</summary>
        public bool Poll() => vtg_script_poll(Handle) == vtg_poll.VTG_POLL_RELOADED;

        public void ReloadText(string text)
        {
            var bytes = Encoding.UTF8.GetBytes(text);
            world.Check(vtg_script_reload_text(Handle, bytes, (UIntPtr)bytes.Length));
        }

        public void Dispose()
        {
            if (!world.IsDisposed) vtg_script_destroy(handle);
            handle = IntPtr.Zero;
        }
    }

    /// <summary>The C API. A string is UTF-8 bytes that end in a zero.</summary>
    public static class Native
    {
        private const string Library = "vantage-all";

        private const long MostCopiedBytes = 128L << 20; // twice the largest value
        private static readonly Queue<(IntPtr block, int size)> copies = new Queue<(IntPtr, int)>();
        private static long copiedBytes;

        /// <summary>A value borrows what it is given, and the collector may move that. So this and the next two give it a
        /// copy, which lasts until FreeCopies or until 128 MB of newer ones have been made.</summary>
        public static void vtg_value_set_bytes(ref vtg_value value, byte[] bytes, UIntPtr size) =>
            vtg_value_set_bytes(ref value, Lend(bytes, (int)size), size);

        public static void vtg_value_set_list(ref vtg_value value, ref vtg_value items, UIntPtr count) =>
            vtg_value_set_list(ref value, Lend(ref items, (int)count), count);

        public static void vtg_value_set_map(ref vtg_value value, ref vtg_value keys_and_values, UIntPtr pairs) =>
            vtg_value_set_map(ref value, Lend(ref keys_and_values, 2 * (int)pairs), pairs);

        /// <summary>The function keeps a copy of the closure, which is never freed.</summary>
        public static ulong vtg_function_p(IntPtr world, ref vtg_closure closure)
        {
            var copy = Marshal.AllocHGlobal(Marshal.SizeOf(closure));
            Marshal.StructureToPtr(closure, copy, false);
            return vtg_function_p(world, copy);
        }

        /// <summary>Call it when no value that was made so far is still needed, as at the end of a frame.</summary>
        public static void FreeCopies() => KeepCopies(0);

        private static void KeepCopies(long mostBytes)
        {
            lock (copies)
            {
                while (copiedBytes > mostBytes)
                {
                    copiedBytes -= copies.Peek().size;
                    Marshal.FreeHGlobal(copies.Dequeue().block);
                }
            }
        }

        private static IntPtr Lend(ref vtg_value first, int count) =>
            Lend(MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref first, count)).ToArray(), count * Marshal.SizeOf(first));

        private static IntPtr Lend(byte[] bytes, int size)
        {
            const int Overhead = 64; // of a block, and of its place in the queue
            if (bytes == null) return IntPtr.Zero;
            KeepCopies(MostCopiedBytes);
            var block = Marshal.AllocHGlobal(size + 1);
            lock (copies)
            {
                copies.Enqueue((block, size + Overhead));
                copiedBytes += size + Overhead;
            }
            Marshal.Copy(bytes, 0, block, size);
            return block;
        }

        // The declarations go here.
    }
}

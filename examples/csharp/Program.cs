using System;
using Vantage;

public static class Program
{
    public static void Main(string[] arguments)
    {
        using (var world = new World())
        {
            world.Logged += Console.WriteLine;
            Script script = world.Load(arguments[0]);
            world.AddBox(new float[] { -10, 0, 2 }, new float[] { 10, 5, 3 });
            for (int frame = 0; frame < 60; frame++)
            {
                world.Target("player").Place(0, 0, 0);
                script.Poll();
                world.Step(1.0 / 60); // then draw with world.View.Matrix and world.View.Projection
            }
            Console.WriteLine($"the eye is {world.View.Position[2]:0.0} m behind the player");
        }
    }
}

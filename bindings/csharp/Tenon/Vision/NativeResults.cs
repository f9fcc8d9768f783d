namespace Tenon.Vision;

// Copies out of a tn_vision_results, which the next run overwrites.
internal readonly unsafe struct NativeResults(IntPtr holder)
{
    public tn_vision_summary* Summary { get; } = tn_vision_results_summary(holder);

    public int KeypointCount => Summary->keypoint_count;

    public T[] Items<T>(Func<NativeItem, T> copy)
    {
        T[] items = new T[Summary->item_count];
        for (int i = 0; i < items.Length; i++)
            items[i] = copy(new NativeItem(tn_vision_results_item(holder, (nuint)i)));
        return items;
    }

    public ClassMap GridMap()
    {
        int width = Summary->grid_width, height = Summary->grid_height;
        int[] classes = new ReadOnlySpan<int>(Summary->class_map, checked(width * height)).ToArray();
        return new ClassMap(width, height, NativeItem.ReadBox(Summary->grid_box), classes);
    }

    public ClassMap FrameMap()
    {
        int width = Summary->frame_width, height = Summary->frame_height;
        int[] classes = new int[checked(width * height)];
        for (int y = 0; y < height; y++)
        {
            fixed (int* row = &classes[y * width]) tn_vision_results_class_row(holder, y, row).Check();
        }
        return new ClassMap(width, height, new Box(0, 0, width, height), classes);
    }
}

internal readonly unsafe struct NativeItem(tn_vision_item* item)
{
    public int ClassId => item->class_id;

    public string Label => Utf8.Decode(item->label);

    public float Score => item->score;

    public long PixelCount => item->pixel_count;

    public Box Box => ReadBox(item->box);

    public static Box ReadBox(float* edges) => new(edges[0], edges[1], edges[2], edges[3]);

    public Corner[] Corners()
    {
        Corner[] corners = new Corner[4];
        for (int i = 0; i < corners.Length; i++) corners[i] = new(item->corners[2 * i], item->corners[(2 * i) + 1]);
        return corners;
    }

    public Keypoint[] Keypoints(int count)
    {
        Keypoint[] points = new Keypoint[count];
        for (int i = 0; i < count; i++)
            points[i] = new(item->keypoints[i].x, item->keypoints[i].y, item->keypoints[i].score);
        return points;
    }

    public Mask Mask()
    {
        tn_region region = item->mask_region;
        byte[] pixels = new ReadOnlySpan<byte>(item->mask, checked(region.width * region.height)).ToArray();
        return new Mask(new PixelRegion(region.x, region.y, region.width, region.height), PixelCount, pixels);
    }
}

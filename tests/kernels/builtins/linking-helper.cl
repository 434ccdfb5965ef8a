constant int table[2] = { 5, 6 };

static int adjust(int x)
{
    return abs(x);
}

int triple(int x)
{
    return 3 * adjust(x);
}

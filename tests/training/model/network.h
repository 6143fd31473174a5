// games/bots/network.py, and how such a network learns. WIDE and NARROW, the sizes of its layers, come from the Python.
// Every sum is taken in a fixed order, so the width of a processor's vectors changes no result.

enum { LANES = 8, MOST_INPUTS = 140 };
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef union { Lanes lanes[WIDE / LANES]; float at[WIDE]; } Wide;
typedef union { Lanes lanes[NARROW / LANES]; float at[NARROW]; } Narrow;

typedef struct { Narrow second[WIDE]; Wide first[MOST_INPUTS]; } Network;
typedef struct { Network weights, slope, momentum; } Student;

// The inputs of a layer that are not 0, which are about half.
typedef struct { int size; uint8_t row[MOST_INPUTS]; float value[MOST_INPUTS]; } Inputs;
typedef struct { Inputs given, wide; Narrow narrow; } Pass;
_Static_assert(WIDE <= MOST_INPUTS, "the first layer is the input of the second");

static float sign_of(int unit) { return unit < NARROW / 2 ? 1 : -1; }

static void gather(Inputs *inputs, const void *values, int count, int first_row) {
    int size = 0;
    for (int at = 0; at < count; at++) {
        float value = inputs->value[size] = ((const float *)values)[at];
        inputs->row[size] = first_row + at;
        size += value != 0;
    }
    inputs->size = size;
}

static Wide weigh(const Network *net, const Inputs *given, Wide sums) {
    for (int at = 0; at < given->size; at++)
        for (int each = 0; each < WIDE / LANES; each++)
            sums.lanes[each] += given->value[at] * net->first[given->row[at]].lanes[each];
    return sums;
}

// The output for `pass->given`. `shared` is what other inputs add to the first layer.
static float forward(const Network *net, Pass *pass, const Wide *shared) {
    Wide wide = weigh(net, &pass->given, *shared);
    for (int at = 0; at < WIDE; at++) wide.at[at] = wide.at[at] > 0 ? wide.at[at] : 0;
    gather(&pass->wide, wide.at, WIDE, 0);
    Narrow sums = {0};
    for (int at = 0; at < pass->wide.size; at++)
        for (int each = 0; each < NARROW / LANES; each++)
            sums.lanes[each] += pass->wide.value[at] * net->second[pass->wide.row[at]].lanes[each];
    pass->narrow = sums;
    for (int at = 0; at < NARROW; at++) pass->narrow.at[at] = pass->narrow.at[at] > 0 ? pass->narrow.at[at] : 0;
    float output = 0;
    for (int at = 0; at < NARROW; at++) output += sign_of(at) * pass->narrow.at[at];
    return POINTS_A_UNIT * output;
}

static void blame(Student *student, const Inputs *given, Wide errors) {
    for (int at = 0; at < given->size; at++) {
        Wide *row = &student->slope.first[given->row[at]];
        float value = given->value[at];
        for (int each = 0; each < WIDE / LANES; each++) row->lanes[each] += value * errors.lanes[each];
    }
}

// Notes that the output should have been higher by `error`, and adds the first layer's errors to `shared`.
static void backward(Student *student, const Pass *pass, float error, Wide *shared) {
    Narrow narrow;
    Wide wide = {0};
    for (int at = 0; at < NARROW; at++) narrow.at[at] = (pass->narrow.at[at] > 0) * sign_of(at) * error;
    for (int at = 0; at < pass->wide.size; at++) {
        int row = pass->wide.row[at];
        float value = pass->wide.value[at];
        Lanes sum = {0};
        for (int each = 0; each < NARROW / LANES; each++) {
            student->slope.second[row].lanes[each] += value * narrow.lanes[each];
            sum += student->weights.second[row].lanes[each] * narrow.lanes[each];
        }
        wide.at[row] = ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
    }
    blame(student, &pass->given, wide);
    for (int each = 0; each < WIDE / LANES; each++) shared->lanes[each] += wide.lanes[each];
}

// Inlined, so that the width is known and a row of sums stays in registers.
#define OF_KNOWN_WIDTH static inline __attribute__((always_inline))

// A matrix product. Steps of (1, width) through `left` read it transposed.
OF_KNOWN_WIDTH void multiply(const float *left, int row_step, int step, const Lanes *right,
                             int rows, int inner, int width, Lanes *out) {
    for (int row = 0, lanes = width / LANES; row < rows; row++) {
        Lanes sums[WIDE / LANES] = {0};
        for (int at = 0; at < inner; at++)
            for (int each = 0; each < lanes; each++)
                sums[each] += left[row * row_step + at * step] * right[at * lanes + each];
        memcpy(out + row * lanes, sums, lanes * sizeof(Lanes));
    }
}

// Brings every singular value of a matrix of norm 1 near to 1, by five Newton-Schulz steps.
OF_KNOWN_WIDTH void orthogonalise(Lanes *matrix, int rows, int width) {
    Lanes gram[WIDE * WIDE / LANES], factor[WIDE * WIDE / LANES], product[MOST_INPUTS * WIDE / LANES];
    for (int step = 0; step < 5; step++) {
        multiply((float *)matrix, 1, width, matrix, width, rows, width, gram);
        multiply((float *)gram, width, 1, gram, width, width, width, factor);
        for (int at = 0; at < width * width / LANES; at++) factor[at] = 2.0315f * factor[at] - 4.775f * gram[at];
        for (int at = 0; at < width; at++) ((float *)factor)[at * width + at] += 3.4445f;
        multiply((float *)matrix, width, 1, factor, rows, width, width, product);
        memcpy(matrix, product, rows * width * sizeof(float));
    }
}

// A step of the Muon optimiser: as long in the directions that seldom matter as in those that always do.
OF_KNOWN_WIDTH void improve_layer(float *weights, float *slope, float *momentum, int rows, int width, float rate) {
    const float fading = 0.9, decay = 0.002, tiny = 1e-9;  // `tiny` keeps off subnormal numbers, which are slow
    float squares = tiny;
    for (int at = 0; at < rows * width; at++) {
        momentum[at] = fading * momentum[at] + slope[at] + tiny;
        slope[at] += fading * momentum[at];
        squares += slope[at] * slope[at];
    }
    for (int at = 0; at < rows * width; at++) slope[at] /= sqrtf(squares);
    orthogonalise((Lanes *)slope, rows, width);
    for (int at = 0; at < rows * width; at++) weights[at] += rate * (slope[at] - decay * weights[at]);
    memset(slope, 0, rows * width * sizeof(float));
}

static void improve(Student *student, float rate) {
    Network *weights = &student->weights, *slope = &student->slope, *momentum = &student->momentum;
    improve_layer((float *)weights->first, (float *)slope->first, (float *)momentum->first, MOST_INPUTS, WIDE, rate);
    improve_layer((float *)weights->second, (float *)slope->second, (float *)momentum->second, WIDE, NARROW,
                  0.7f * rate);
}

// Traces rays through each BVH format with the built-in routines, and compares every hit with a brute-force search in
// double precision.
#include "BvhBuilder.hpp"

#include "RdnaAbi/Rays/Rays.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

namespace wavelift {
namespace {

using namespace rays;
using enum RdnaGeneration;

constexpr u32 laneCount = 32, invalid = ~0U, terminal = ~1U;
constexpr u64 bvhAddress = 0x12'3456'7800;

Vec3 operator-(const Vec3& a, const Vec3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double dot(const Vec3& a, const Vec3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
u32 bitsOf(double value) { return std::bit_cast<u32>(static_cast<float>(value)); }
double valueOf(u32 bits) { return std::bit_cast<float>(bits); }

struct TestRay {
    Vec3 origin;
    Vec3 direction;
};

struct Hit {
    double distance = INFINITY;
    u32 triangle = invalid;
    double i = 0;
    double j = 0;
    bool isBackFace = false;
};

/// By Moeller and Trumbore's method. Nothing if the ray grazes an edge or a plane, where rounding may decide.
std::optional<Hit> bruteForce(std::span<const SceneTriangle> scene, const TestRay& ray) {
    Hit nearest;
    for (const auto& [vertices, id] : scene) {
        const Vec3 first = vertices[1] - vertices[0], second = vertices[2] - vertices[0], to = ray.origin - vertices[0];
        const Vec3 across = cross(ray.direction, second), along = cross(to, first), normal = cross(first, second);
        const double determinant = dot(across, first);
        const Hit hit{dot(second, along) / determinant, id, dot(to, across) / determinant,
                      dot(ray.direction, along) / determinant, determinant < 0};
        const double margin = std::min({hit.i, hit.j, 1 - hit.i - hit.j, hit.distance});
        const double cosine = determinant / std::sqrt(dot(normal, normal) * dot(ray.direction, ray.direction));
        if (std::abs(margin) < 1e-4 || (margin > 0 && std::abs(cosine) < 0.02)) return std::nullopt;
        if (margin > 0 && hit.distance < nearest.distance) nearest = hit;
    }
    return nearest;
}

struct Setting {
    const char* name;
    RdnaGeneration generation;
    RayForm::Kind kind;
    BoxFormat format;
    bool isInstanced = false;

    friend void PrintTo(const Setting& setting, std::ostream* out) { *out << setting.name; }
};

constexpr std::array<std::array<float, 4>, 3> toObject{
    {{0, 0.6F, 0.8F, -0.6F}, {0, -0.8F, 0.6F, 1.8F}, {1.25F, 0, 0, -0.4F}}};

/// A traversal loop, as a shader would have it. From RDNA3 on, it keeps its stacks with the stack instructions.
class Tracer {
public:
    Tracer(const Setting& setting, std::vector<SceneTriangle> scene)
        : setting(setting), bvh(setting.format, std::move(scene)),
          root(setting.isInstanced ? bvh.addInstance(toObject) : bvh.root) {
        space.map({bvhAddress, 4 * bvh.words.size(), reinterpret_cast<u8*>(bvh.words.data())});
        constexpr u32 sorts = 1U << 31, grows = 6 << 23, type = 8U << 28, weights = 1 << 24;
        constexpr u32 compressed = 1 << 19, precise = 1 << 20, wideSort = 1 << 21, instances = 1 << 22;
        descriptor = {
            bvhAddress >> 8, sorts | grows, static_cast<u32>(bvh.words.size() / 16 - 1),
            type | weights | wideSort | instances | (isCompressed() ? compressed : 0) |
                (setting.format == BoxFormat::Precise || setting.format == BoxFormat::TwoPrecise ? precise : 0)};
        group.lds = lds.data();
        group.ldsBytes = lds.size();
    }

    std::array<Hit, laneCount> trace(std::span<const TestRay> wave) {
        hits = {};
        for (u32 lane = 0; lane < laneCount; ++lane) {
            for (u32 axis = 0; axis < 3; ++axis) {
                ray[axis][lane] = bitsOf(wave[lane].origin[axis]);
                ray[3 + axis][lane] = bitsOf(wave[lane].direction[axis]);
            }
            nodes[0][lane] = root;
            nodes[1][lane] = invalid;
            stack[0][lane] = lane << (setting.generation >= Rdna4 ? 15 : 18);
        }
        for (u64 lanes = lowBits(laneCount); lanes != 0;) {
            intersect(lanes);
            for (u32 lane = 0; lane < laneCount; ++lane)
                if (bitField(lanes, lane, 1) != 0) takeResults(lane);
            lanes = advance(lanes);
        }
        return hits;
    }

private:
    bool isCompressed() const { return setting.format >= BoxFormat::Quantised; }
    RayForm form() const { return {setting.kind, setting.generation, false, laneCount}; }

    void intersect(u64 lanes) {
        Row extent{}, mask{};
        std::array<Row, 3> inverse{};
        mask.fill(1);
        for (u32 lane = 0; lane < laneCount; ++lane) {
            extent[lane] = bitsOf(hits[lane].distance);
            for (u32 axis = 0; axis < 3; ++axis) inverse[axis][lane] = bitsOf(1 / valueOf(ray[3 + axis][lane]));
        }
        std::vector<Row> address = form().returnsRay()               ? std::vector{Row{}, Row{}, extent, mask}
                                   : setting.kind == RayForm::Node64 ? std::vector{nodes[0], Row{}, extent}
                                                                     : std::vector{nodes[0], extent};
        address.insert(address.end(), ray.begin(), ray.end());
        for (const Row& row : form().returnsRay() ? std::span<Row>(nodes) : inverse) address.push_back(row);
        ASSERT_EQ(intersectRays(memory, form(), descriptor, lanes, address.data(), results.data()), std::nullopt);
        if (form().returnsRay()) std::copy_n(&results[10], ray.size(), ray.begin());
    }

    void consider(u32 lane, const Hit& hit) {
        if (hit.distance < hits[lane].distance) hits[lane] = hit;
    }

    /// Notes hits, and leaves what to push in `stack`.
    void takeResults(u32 lane) {
        const auto result = [&](u32 row) { return results[row][lane]; };
        const u32 first = nodes[0][lane];
        stack[1][lane] = invalid;
        for (u32 row = 0; row < 8; ++row) stack[2 + row][lane] = first % 8 == 6 ? invalid : result(row);
        if (first % 8 == 6) stack[2][lane] = result(7) % 256 == 255 ? invalid : result(7) % 256;
        for (u32 slot = 0; slot < 2; ++slot) {
            const u32 node = isCompressed() ? first : nodes[slot][lane], row = 4 * slot;
            if (isCompressed() ? node % 8 > 3 : !bvh.triangleAt.contains(node)) continue;
            for (u32 child = row; child < row + 4; ++child) stack[2 + child][lane] = invalid;
            if (isCompressed()) {
                consider(lane, {valueOf(result(row)), result(row + 3) / 2, valueOf(result(row + 1)),
                                valueOf(result(row + 2)), result(row + 3) % 2 == 1});
                // The stack instruction steps to the node's next pair, if the navigation bits say that there is one.
                stack[1][lane] = ~7U | result(8) % 4;
                stack[9][lane] = node;
                continue;
            }
            const double denominator = valueOf(result(row + 1));
            const double weightScale = form().returnsRay() ? std::abs(denominator) : denominator;
            consider(lane,
                     {valueOf(result(row)) / denominator, bvh.triangleAt[node], valueOf(result(row + 2)) / weightScale,
                      valueOf(result(row + 3)) / weightScale, denominator < 0});
        }
    }

    u64 advance(u64 lanes) {
        const bool isDual = setting.kind == RayForm::Dual;
        StackForm stackForm{StackForm::Rdna3, 64};
        if (setting.generation >= Rdna4)
            stackForm = {isDual                ? StackForm::Push8Pop2
                         : form().returnsRay() ? StackForm::Push8Pop1
                                               : StackForm::Push4Pop1,
                         31, false, isCompressed()};
        std::array<Row, 3> popped{};
        stepStacks(group, stackForm, lanes, stack.data(), popped.data());
        stack[0] = popped[0];
        nodes[0] = popped[1];
        if (isDual) nodes[1] = popped[2];
        for (u32 lane = 0; lane < laneCount; ++lane) {
            EXPECT_NE(nodes[0][lane], invalid) << "the stack has overflowed";
            if (nodes[0][lane] >= terminal) lanes &= ~(u64{1} << lane);
        }
        return lanes;
    }

    Setting setting;
    BvhBuilder bvh;
    u32 root;
    AddressSpace space;
    WorkgroupMemory memory{space, {}};
    std::array<u32, 4> descriptor{};
    std::vector<u8> lds = std::vector<u8>(64 * laneCount * 4);
    Workgroup group;

    std::array<Row, 6> ray{};
    std::array<Row, 2> nodes{};
    std::array<Row, 10> stack{};
    std::array<Row, 16> results{};
    std::array<Hit, laneCount> hits;
};

class Tracing : public testing::TestWithParam<Setting> {
protected:
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(random() >> 11) * 0x1p-53;
    }
    static double snapped(double value) { return std::round(value * 0x1p15) / 0x1p15; }

    Vec3 pointNear(const Vec3& centre, double reach) {
        Vec3 point{};
        for (u32 axis = 0; axis < 3; ++axis) point[axis] = snapped(centre[axis] + between(-reach, reach));
        return point;
    }

    static TestRay inObjectSpace(const TestRay& ray) {
        if (!GetParam().isInstanced) return ray;
        TestRay inner{};
        for (u32 axis = 0; axis < 3; ++axis) {
            const Vec3 row{toObject[axis][0], toObject[axis][1], toObject[axis][2]};
            inner.origin[axis] = dot(row, ray.origin) + toObject[axis][3];
            inner.direction[axis] = dot(row, ray.direction);
        }
        return inner;
    }

    static constexpr Vec3 middle{1.5, 1.5, 1.5};
    std::mt19937_64 random{1}; // NOLINT(bugprone-random-generator-seed)
};

TEST_P(Tracing, FindsTheHitsOfABruteForceSearch) {
    std::vector<SceneTriangle> scene;
    for (u32 id = 0; id < 500; ++id) {
        const Vec3 centre = pointNear(middle, 0.38);
        scene.push_back({{pointNear(centre, 0.1), pointNear(centre, 0.1), pointNear(centre, 0.1)}, id});
    }
    Tracer tracer(GetParam(), scene);
    u32 hitCount = 0, missCount = 0;
    double distanceError = 0, weightError = 0;
    for (u32 wave = 0; wave < 128; ++wave) {
        std::vector<TestRay> batch;
        for (u32 lane = 0; lane < laneCount; ++lane) {
            const Vec3 origin = pointNear(middle, 1);
            batch.push_back({origin, pointNear(middle, 0.5) - origin});
            if (lane % 8 == 0) batch.back().direction[lane / 8 % 3] = 0;
        }
        const std::array<Hit, laneCount> hits = tracer.trace(batch);
        for (u32 lane = 0; lane < laneCount; ++lane) {
            const std::optional<Hit> expected = bruteForce(scene, inObjectSpace(batch[lane]));
            if (!expected) continue;
            ASSERT_EQ(hits[lane].triangle, expected->triangle) << "wave " << wave << ", lane " << lane;
            ++(expected->triangle == invalid ? missCount : hitCount);
            if (expected->triangle == invalid) continue;
            EXPECT_EQ(hits[lane].isBackFace, expected->isBackFace);
            distanceError = std::max(distanceError, std::abs(hits[lane].distance - expected->distance));
            weightError =
                std::max({weightError, std::abs(hits[lane].i - expected->i), std::abs(hits[lane].j - expected->j)});
        }
    }
    EXPECT_GT(hitCount, 2000U);
    EXPECT_GT(missCount, 500U);
    EXPECT_LT(distanceError, 2e-5);
    EXPECT_LT(weightError, 5e-4);
    RecordProperty("figures", testing::PrintToString(std::tuple(hitCount, missCount, distanceError, weightError)));
}

TEST_P(Tracing, LetsNoRayThroughTheEdgesOfAMesh) {
    constexpr u32 side = 12;
    std::array<std::array<Vec3, side>, side> grid{};
    for (u32 x = 0; x < side; ++x)
        for (u32 y = 0; y < side; ++y) grid[x][y] = pointNear({1.1 + 0.07 * x, 1.1 + 0.07 * y, 1.5}, 0.01);
    std::vector<SceneTriangle> scene;
    for (u32 x = 0; x + 1 < side; ++x)
        for (u32 y = 0; y + 1 < side; ++y)
            for (const Vec3& corner : {grid[x + 1][y], grid[x][y + 1]})
                scene.push_back({{grid[x][y], corner, grid[x + 1][y + 1]}, static_cast<u32>(scene.size())});
    Setting plain = GetParam();
    plain.isInstanced = false;
    Tracer tracer(plain, scene);
    for (u32 wave = 0; wave < 64; ++wave) {
        std::vector<TestRay> batch;
        for (u32 lane = 0; lane < laneCount; ++lane) {
            // At a vertex, or at the middle of an edge.
            const u64 x = 1 + random() % (side - 3), y = 1 + random() % (side - 3);
            const Vec3 origin = pointNear({1.5, 1.5, 3}, 0.4);
            const Vec3 first = grid[x][y] - origin, second = origin - grid[x + lane % 2][y + lane / 2 % 2];
            batch.push_back({origin, first - second});
        }
        for (const Hit& hit : tracer.trace(batch)) ASSERT_NEAR(hit.distance, 0.5, 1e-6);
    }
}

// Most useful under the sanitizers.
TEST(CorruptBvh, GivesResultsOrNamesTheNodeThatIsOutsideMemory) {
    std::mt19937 random(GTEST_FLAG_GET(random_seed));
    std::vector<u32> words(1024);
    AddressSpace space;
    space.map({bvhAddress, 4 * words.size(), reinterpret_cast<u8*>(words.data())});
    const WorkgroupMemory memory(space, {});
    u32 faults = 0;
    constexpr u32 rounds = 2000;
    for (u32 round = 0; round < rounds; ++round) {
        std::ranges::generate(words, std::ref(random));
        const RayForm form{static_cast<RayForm::Kind>(round % 4), Rdna4, false, laneCount};
        std::array<Row, 12> address{};
        for (Row& row : std::span(address).subspan(2)) std::ranges::generate(row, std::ref(random));
        for (const u32 node : form.returnsRay() ? std::array{10, 11} : std::array{0, 0})
            for (u32& pointer : address[node]) pointer = random() % (words.size() / 2 + 1);
        const std::array<u32, 4> descriptor{bvhAddress >> 8, static_cast<u32>(random() << 20), ~0U,
                                            static_cast<u32>(8U << 28 | random() >> 4)};
        std::array<Row, 16> results{};
        if (const auto fault =
                intersectRays(memory, form, descriptor, lowBits(laneCount), address.data(), results.data())) {
            ++faults;
            ASSERT_EQ(fault->kind, FaultKind::Load);
            ASSERT_GT(fault->address + fault->size, bvhAddress + 4 * words.size());
        }
    }
    EXPECT_GT(faults, 0U);
    EXPECT_LT(faults, rounds / 2);
}

constexpr Setting settings[] = {
    {"Rdna1Float", Rdna1, RayForm::Node32, BoxFormat::Float},
    {"Rdna2Half", Rdna2, RayForm::Node64, BoxFormat::Half},
    {"Rdna3Float", Rdna3, RayForm::Node64, BoxFormat::Float},
    {"Rdna4Precise", Rdna4, RayForm::Node64, BoxFormat::Precise},
    {"DualFloat", Rdna4, RayForm::Dual, BoxFormat::Float},
    {"DualPreciseInstanced", Rdna4, RayForm::Dual, BoxFormat::Precise, true},
    {"WideFloat", Rdna4, RayForm::Wide, BoxFormat::TwoFloat},
    {"WidePrecise", Rdna4, RayForm::Wide, BoxFormat::TwoPrecise},
    {"WideQuantised", Rdna4, RayForm::Wide, BoxFormat::Quantised},
    {"WideOrientedInstanced", Rdna4, RayForm::Wide, BoxFormat::Oriented, true},
};

INSTANTIATE_TEST_SUITE_P(, Tracing, testing::ValuesIn(settings), testing::PrintToStringParamName());

} // namespace
} // namespace wavelift

// Every formula of three variables, against its truth table.
#include "Ir/Analysis/Bdd.hpp"

#include <gtest/gtest.h>

#include <set>

namespace wavelift {
namespace {

/// Bit r is the formula's value when each variable v is bit v of r.
using Table = unsigned;
constexpr unsigned variableCount = 3;
constexpr unsigned rowCount = 1 << variableCount;
constexpr Table tableCount = 1 << rowCount;

class Formulas : public testing::Test {
protected:
    Formulas() {
        for (Table table = 0; table < tableCount; ++table) {
            for (unsigned row = 0; row < rowCount; ++row) {
                Formula term = bitField(table, row, 1) != 0 ? Bdd::always : Bdd::never;
                for (u32 index = 0; index < variableCount; ++index)
                    term = bdd.both(term, bitField(row, index, 1) != 0 ? bdd.variable(index)
                                                                       : bdd.negate(bdd.variable(index)));
                formulas[table] = bdd.either(formulas[table], term);
            }
        }
    }

    Formula of(Table table) const { return formulas[table % tableCount]; }

    Bdd bdd;
    std::array<Formula, tableCount> formulas{};
};

TEST_F(Formulas, DifferExactlyWhenTheirTablesDo) {
    EXPECT_EQ(std::set(formulas.begin(), formulas.end()).size(), tableCount);
    EXPECT_EQ(of(0), Bdd::never);
    EXPECT_EQ(of(0xff), Bdd::always);
    EXPECT_EQ(of(0xaa), bdd.variable(0));
    EXPECT_EQ(of(0xf0), bdd.variable(2));
}

TEST_F(Formulas, FollowLogic) {
    for (Table a = 0; a < tableCount; ++a) {
        ASSERT_EQ(bdd.negate(of(a)), of(~a));
        for (Table b = 0; b < tableCount; ++b) {
            ASSERT_EQ(bdd.both(of(a), of(b)), of(a & b));
            ASSERT_EQ(bdd.either(of(a), of(b)), of(a | b));
            ASSERT_EQ(bdd.implies(of(a), of(b)), (a & ~b) == 0);
            for (const Table c : {a, ~b, a * 29 + b * 101 + 7})
                ASSERT_EQ(bdd.choose(of(a), of(b), of(c)), of((a & b) | (~a & c)));
        }
    }
}

TEST_F(Formulas, ForgettingAllowsEitherValueOfLaterVariables) {
    for (Table a = 0; a < tableCount; ++a) {
        for (u32 last = 0; last < variableCount; ++last) {
            Table expected = 0;
            for (unsigned row = 0; row < rowCount; ++row)
                for (unsigned other = 0; other < rowCount; ++other)
                    if (bitField(row ^ other, 0, last + 1) == 0) expected |= bitField(a, other, 1) << row;
            ASSERT_EQ(bdd.forgetAfter(of(a), last), of(expected));
        }
    }
}

TEST_F(Formulas, SubstitutionIsSimultaneous) {
    for (Table a = 0; a < tableCount; ++a) {
        for (Table seed = 0; seed < tableCount; ++seed) {
            const std::array<Table, variableCount> replacements{seed, seed * 29 + 7, seed * 101 + a};
            const u32 first = (a + seed) % (variableCount + 1);
            Table expected = 0;
            for (unsigned row = 0; row < rowCount; ++row) {
                unsigned source = bitField(row, 0, first);
                for (u32 index = first; index < variableCount; ++index)
                    source |= bitField(replacements[index], row, 1) << index;
                expected |= bitField(a, source, 1) << row;
            }
            ASSERT_EQ(bdd.substitute(of(a), first, [&](u32 index) { return of(replacements[index]); }), of(expected));
        }
    }
}

TEST_F(Formulas, AreLargeByTheirPaths) {
    Formula conjunction = Bdd::always;
    Formula parity = Bdd::never;
    for (u32 index = 0; index < 40; ++index) {
        conjunction = bdd.both(conjunction, bdd.variable(index));
        parity = bdd.choose(bdd.variable(index), bdd.negate(parity), parity);
    }
    EXPECT_FALSE(bdd.isLarge(conjunction));
    EXPECT_TRUE(bdd.isLarge(parity));
}

} // namespace
} // namespace wavelift

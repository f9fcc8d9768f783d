// Writes C types in the words of Program.cs.
#include <cstddef>
#include <iostream>
#include <string>
#include <type_traits>

#include <tenon/tenon.h>
#include <tenon/vision.h>

template <class T> struct Kind {
    static std::string name() {
        if constexpr (std::is_void_v<T>) return "void";
        else if constexpr (std::is_pointer_v<T>) return "pointer";
        else if constexpr (std::is_class_v<T>) return "struct";
        else return (std::is_floating_point_v<T> ? "float" : "int") + std::to_string(sizeof(T));
    }
};

template <class Result, class... Arguments> struct Kind<Result (*)(Arguments...)> {
    static std::string name() {
        std::string list;
        ((list += (list.empty() ? "" : ",") + Kind<Arguments>::name()), ...);
        return Kind<Result>::name() + "(" + list + ")";
    }
};

#define FIELD_KIND(type, field) Kind<std::remove_extent_t<decltype(type::field)>>::name()

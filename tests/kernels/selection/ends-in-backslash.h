#pragma once
#define WIDTH 5 // as in C:\widths\
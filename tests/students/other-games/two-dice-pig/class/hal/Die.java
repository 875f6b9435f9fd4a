package hw4;
import java.util.Random;
public class Die { private int face=1; public Die(){roll();} public void roll(){face=new Random().nextInt(6)+1;} public int getFace(){return face;} }
